; Nodes are merged and renumbered, fields get their order and defaults, and debug calls become records.
@g = global i32 0, !dbg !30

define i32 @f(ptr %p, i32 %x) !dbg !10 {
  %slot = alloca i32, !DIAssignID !40
  call void @llvm.dbg.declare(metadata ptr %p, metadata !11, metadata !DIExpression(DW_OP_plus_uconst, 4)), !dbg !12
  call void @llvm.dbg.value(metadata !DIArgList(i32 %x, i32 %v), metadata !14, metadata !15), !dbg !12
  call void @llvm.dbg.assign(metadata i32 poison, metadata !14, metadata !DIExpression(), metadata !40, metadata ptr %slot, metadata !DIExpression()), !dbg !12
  call void @llvm.dbg.label(metadata !16), !dbg !12
  %v = load i32, ptr %p, !second !51, !first !50, !range !{i32 0, i32 9}, !tbaa !53, !dbg !DILocation(scope: !13, line: 0, column: 0)
  %w = load i32, ptr %p, !first !52, !second !50, !noundef !{}
  %r = call i64 @llvm.read_register.i64(metadata !{!"sp"})
  ret i32 %v, !dbg !12
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.assign(metadata, metadata, metadata, metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)

!llvm.module.flags = !{!1}
!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!4}
!odd\20name = !{!60}

!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DICompileUnit(file: !3, language: DW_LANG_C99, emissionKind: 1, globals: !{!30}, imports: !{!35}, macros: !{!36}, splitDebugInlining: true, producer: "")
!3 = !DIFile(directory: "/", filename: "a.c")
!4 = !{i32 1, !"PIC Level", i32 2}
!10 = distinct !DISubprogram(name: "f", unit: !2, type: !DISubroutineType(types: !{null, !20}), scope: !34, file: !3, isLocal: true, isOptimized: true, flags: DIFlagPrototyped | DIFlagArtificial, retainedNodes: !{!11})
!11 = !DILocalVariable(name: "p", scope: !10, arg: 1, type: !21, line: 0)
!12 = !DILocation(line: 3, column: 7, scope: !10)
!13 = distinct !DILexicalBlock(file: !3, scope: !10, line: 2)
!14 = !DILocalVariable(name: "v", scope: !13, type: !20)
!15 = !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)
!16 = !DILabel(scope: !10, name: "out", file: !3, line: 9)
!20 = !DIBasicType(tag: DW_TAG_base_type, name: "int", encoding: DW_ATE_signed, size: 32, align: 0)
!21 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !22, dwarfAddressSpace: 0, flags: 0)
!22 = !DICompositeType(tag: DW_TAG_array_type, elements: !{!DISubrange(count: 0, lowerBound: 0)}, baseType: !23)
!23 = !DICompositeType(tag: DW_TAG_enumeration_type, identifier: "E", elements: !{!DIEnumerator(value: 0, name: "e", isUnsigned: false)})
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(name: "g", type: !20, scope: !2)
!34 = !DINamespace(scope: null, name: "n")
!35 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !2, entity: !34)
!36 = !DIMacroFile(file: !3, nodes: !{!DIMacro(type: DW_MACINFO_define, name: "M", value: "1")})
!40 = distinct !DIAssignID()
!50 = !{!"same", ptr @g, null}
!51 = !{!"same", ptr @g, null}
!52 = !{!52, !50}
!53 = !{!"scalar", !54}
!54 = !{!"root"}
!60 = !GenericDINode(tag: DW_TAG_label, header: "h", operands: {!54, null})
!99 = !{!"never used"}
