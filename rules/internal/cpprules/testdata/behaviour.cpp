// A program that prints the order of its effects. --fix must not change what it prints.
extern "C" int puts(const char *);

struct Guard {
  Guard() { puts("lock"); }
  ~Guard() { puts("unlock"); }
  explicit operator bool() const { return false; }
  bool held() const { return true; }
};
#define SCOPED_GUARD() Guard Scoped

int initStatement(bool Done) {
  if (Guard G; Done)
    return 1;
  else
    puts("work");
  return 0;
}

int inCondition() {
  if (auto G = Guard())
    return 1;
  else
    puts("work");
  return 0;
}

int declaredByMacro(bool Done) {
  if (Done) {
    return 1;
  } else {
    SCOPED_GUARD();
    puts("work");
  }
  return puts("after");
}

using Unit = char;
int declaredType(bool Done) {
  if (Done) {
    return 1;
  } else {
    using Unit = long;
    puts("work");
  }
  return puts(sizeof(Unit) == 1 ? "char" : "long");
}

void temporary() {
  Guard().held() ? puts("work") : puts("idle");
}

void rawString(bool Done) {
  Done ? puts("done") : puts(R"(two
    lines)");
}

int safeToFix(bool Done) {
  Done ? puts("done") : puts("not done");
  if (Done)
    return 1;
  else
    puts("plain");
  return 0;
}

int main() {
  initStatement(false);
  inCondition();
  declaredByMacro(false);
  declaredType(false);
  temporary();
  rawString(false);
  safeToFix(false);
}
