int next();

int braced(int N) {
  if (N < 0) {
    return 0;
  } else { // want else-after-return nit suggestion
    // Count it.
    ++N;
    next();
  }
  while (next()) {
    if (N == 1)
      continue;
    else // want else-after-return suggestion "`continue`"
      ++N;
    if (N == 2)
      break;
    else if (N == 3) // want else-after-return suggestion
      ++N;
  }
  if (N == 4) {
    return 1;
  } else { // want else-after-return
    int Twice = 2 * N;
    return Twice;
  }
}

template <bool Fast> int lookAlikes(int N) {
  if constexpr (Fast)
    return 0;
  else
    ++N;
  if (int Read = next())
    return 1;
  else
    N += Read;
  if (N == 1)
    ++N;
  else if (N == 2)
    return 2;
  else
    --N;
  if (N == 3)
    return 3;
#ifdef EXTRA
  else
    --N;
#endif
  return N;
}
