void open();
void close();
int count();

int choose(bool Ready, int N, bool Outer) {
  Ready ? open() : close(); // want ternary-statement nit suggestion
  !Ready ? open() // want ternary-statement suggestion
         : close();
  Ready ? open() : void(); // want ternary-statement suggestion
  N == 1 ? (void)0 : close(); // want ternary-statement suggestion
  !(N > 1) ? (void)0 : close(); // want ternary-statement suggestion
  N > 1 ? void() : close(); // want ternary-statement suggestion
  !Ready ? open() : void(); // want ternary-statement suggestion
  if (Outer) // want ternary-statement suggestion
    Ready ? open() : void();
  else
    close();
  Ready ? open() /* first */ : close(); // want ternary-statement

  N = Ready ? count() : 0;
  N += ({ Ready ? count() : count(); });
#define PICK(C) C ? open() : close();
  return Ready ? count() : N;
}

void forward(bool Ready) { return Ready ? open() : close(); }

void oneLine(bool Ready) { Ready ? open() : void(); } // want ternary-statement suggestion
