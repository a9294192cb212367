QualType pointee(QualType T, const Decl *D) {
  use(D->getAs<NamedDecl>()->getName());
  return T->getAs<PointerType>()->getPointeeType(); // want dyn-cast-deref summary "castAs"
}
