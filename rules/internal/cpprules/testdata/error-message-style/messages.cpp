Error read(unsigned Index, StringRef Name) {
  if (Index == 0)
    return createStringError("Invalid section index."); // want error-message-style nit suggestion
  if (Index == 1)
    return createStringError(std::errc::io_error, "Cannot read %u", Index); // want error-message-style suggestion
  if (Index == 2)
    report_fatal_error("no section " + Name + " here."); // want error-message-style suggestion
  if (Index == 3)
    report_fatal_error("ELF header is short");
  if (Index == 4)
    report_fatal_error("Expected<T> was not checked");
  if (Index == 5)
    report_fatal_error("Unknown format. Try another tool.");
  if (Index == 6)
    report_fatal_error("still reading...");
  assert(Index < 9 && "Invalid index.");
  llvm_unreachable("Unknown index.");
}
