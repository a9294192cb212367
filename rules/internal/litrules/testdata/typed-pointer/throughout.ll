; RUN: opt %s
@a = global i8* null ; want typed-pointer "and 5 more"
@b = global i8* null
@c = global i8* null
@d = global i8* null
@e = global i8* null
@f = global i8* null
