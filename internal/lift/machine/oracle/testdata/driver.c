// Runs each example on STATES states of SIZE bytes from standard input, and writes what they become.

extern void (*examples[])(void *state);

#if defined(__x86_64__)
enum { READ = 0, WRITE = 1, EXIT = 60 };
#else
enum { READ = 63, WRITE = 64, EXIT = 93 };
#endif

static long system_call(long number, long first, char *second, long third) {
#if defined(__x86_64__)
  __asm__ volatile("syscall" : "+a"(number) : "D"(first), "S"(second), "d"(third) : "rcx", "r11", "memory");
  return number;
#elif defined(__aarch64__)
  register long x8 __asm__("x8") = number, x0 __asm__("x0") = first, x1 __asm__("x1") = (long)second, x2 __asm__("x2") = third;
  __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
  return x0;
#else
  register long a7 __asm__("a7") = number, a0 __asm__("a0") = first, a1 __asm__("a1") = (long)second, a2 __asm__("a2") = third;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a7), "r"(a1), "r"(a2) : "memory");
  return a0;
#endif
}

static void transfer(long number, long file, char *bytes, long size) {
  while (size > 0) {
    long done = system_call(number, file, bytes, size);
    if (done <= 0)
      system_call(EXIT, 1, 0, 0);
    bytes += done;
    size -= done;
  }
}

static void copy(long *to, long *from) {
  for (unsigned i = 0; i < SIZE / sizeof(long); i++)
    to[i] = from[i];
}

static _Alignas(16) char states[STATES][SIZE];

// The state is aligned as the model's stack is, with room below it for pushes.
static _Alignas(4096) char stack[4096 + 16 + SIZE];

void _start(void) {
  long *state = (long *)(stack + 4096 + 16);
  for (int e = 0; examples[e]; e++) {
    transfer(READ, 0, states[0], sizeof states);
    for (int s = 0; s < STATES; s++) {
      copy(state, (long *)states[s]);
      examples[e](state);
      copy((long *)states[s], state);
    }
    transfer(WRITE, 1, states[0], sizeof states);
  }
  system_call(EXIT, 0, 0, 0);
}
