// Package libc holds the meaning of the library functions that LLVM knows.
package libc

import (
	"maps"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
)

// LLVM knows what these functions do, and rewrites calls to them. Names that start
// with one of libraryPrefixes belong to the implementation, and are all taken as such.
var (
	libraryPrefixes = []string{"__", "_IO_", "_Exit", "_Zn", "_Zd", "_ZGV", "_ZSt9terminate", "??", "\x01", "objc_"}
	// Each of these also has a form that ends in f, and one in l.
	mathFunctions = wordSet(`acos acosh asin asinh atan atan2 atanh cabs cbrt ceil copysign cos cosh
		erf exp exp10 exp2 expm1 fabs fdim floor fma fmax fmaximum_num fmin fminimum_num fmod frexp hypot ilogb
		ldexp llrint llround log log10 log1p log2 logb lrint lround modf nan nearbyint nextafter nexttoward pow
		remainder remquo rint round roundeven scalbln scalbn sin sincos sinh sqrt tan tanh tgamma trunc`)
	// Each of these may also end in 64 or _unlocked.
	systemFunctions = wordSet(`abort abs access aligned_alloc atexit atof atoi atol atoll bcmp bcopy
		bzero calloc chmod chown clearerr closedir ctermid execl execle execlp execv execvP execve execvp execvpe
		exit fclose fdopen feof ferror fflush ffs ffsl ffsll fgetc fgetpos fgets fileno fiprintf flockfile fls
		flsl flsll fopen fork fprintf fputc fputs fread free fscanf fseek fseeko fsetpos fstat fstatvfs ftell
		ftello ftrylockfile funlockfile fwrite getc getchar getenv getitimer getlogin_r getpwnam gets
		gettimeofday htonl htons iprintf isascii isdigit labs lchown llabs lstat malloc memalign memccpy memchr
		memcmp memcpy memmove mempcpy memrchr memset memset_pattern16 memset_pattern4 memset_pattern8 mkdir
		mktime ntohl ntohs open opendir pclose perror popen posix_memalign pread printf putc putchar puts pvalloc
		pwrite qsort read readlink realloc reallocarray reallocf realpath remove rename rewind rmdir scanf setbuf
		setitimer setvbuf siprintf snprintf sprintf sscanf stat statvfs stpcpy stpncpy strcasecmp strcat strchr
		strcmp strcoll strcpy strcspn strdup strlcat strlcpy strlen strncasecmp strncat strncmp strncpy strndup
		strnlen strpbrk strrchr strspn strstr strtod strtof strtok strtok_r strtol strtold strtoll strtoul
		strtoull strxfrm system times tmpfile toascii uname ungetc unlink unsetenv utime utimes valloc vec_calloc vec_free vec_malloc vec_realloc vfprintf
		vfscanf vprintf vscanf vsnprintf vsprintf vsscanf wcslen write`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// IsKnown reports whether LLVM gives a function of this name a meaning.
func IsKnown(name string) bool {
	return IsMath(name) || systemFunctions[strings.TrimSuffix(strings.TrimSuffix(name, "64"), "_unlocked")] ||
		slices.ContainsFunc(libraryPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// IsMath reports whether a function is one of math.h.
func IsMath(name string) bool {
	return mathFunctions[name] || mathFunctions[strings.TrimSuffix(name, "f")] || mathFunctions[strings.TrimSuffix(name, "l")]
}

// function is the meaning that C gives a function.
type function struct {
	// types has a letter for the result and each parameter: v void, p a pointer, z size_t, i int, n any integer,
	// f a float of the result's type, g any float. A last . stands for any more arguments.
	types   string
	compile func(m *memory.Frame, s ops.Instr) func()
	// access is what it does through its pointers.
	access ir.Access
}

var library = map[string]function{}

func init() {
	for _, table := range []map[string]function{heapLibrary(), stringLibrary(), numberLibrary(), textLibrary()} {
		maps.Copy(library, table)
	}
	for _, name := range []string{"memcpy", "memmove", "mempcpy", "memset", "strcpy", "stpcpy", "strncpy", "stpncpy", "strcat", "strncat", "strlcpy", "strlen"} {
		library["__"+name+"_chk"] = fortified(library[name])
	}
}

// Compile returns the step for a call. allowed is what its attributes let it do through its pointers.
func Compile(m *memory.Frame, s ops.Instr, allowed ir.Access) func() {
	callee := s.Callee()
	f, known := library[callee.Name]
	if !known {
		m.Unsupported(limit.LibraryFunction, callee.Name)
	}
	// A test may declare a function to be other than C's, to see that it is left alone.
	attrs := slices.Concat(s.Call.Attrs, callee.Attrs)
	isOther := attrs.Has("nobuiltin") && !attrs.Has("builtin") || attrs.Has("noreturn") ||
		f.access&^allowed != 0 || m.Func.Attrs.Has("no-builtins") || m.Func.Attrs.Has("no-builtin-"+callee.Name)
	if isOther || !hasTypes(m, s, f.types) {
		m.Unsupported(limit.LibraryForm, callee.Name)
	}
	// errno is not modelled.
	m.Ctx.NeverConclusive = m.Ctx.NeverConclusive || IsMath(callee.Name) && (s.Call.Attrs.Memory()&callee.Attrs.Memory()).On(ir.ErrnoMem)&ir.Write != 0
	return f.compile(m, s)
}

func hasTypes(m *memory.Frame, s ops.Instr, letters string) bool {
	letters, variadic := strings.CutSuffix(letters, ".")
	if len(letters) != 1+len(s.Call.Sig.Params) || s.Call.Sig.Variadic != variadic {
		return false
	}
	for i, t := range slices.Concat([]*ir.Type{s.Typ}, s.Call.Sig.Params) {
		if !fits(m, letters[i], t, s.Typ) {
			return false
		}
	}
	return true
}

// TouchesMemory reports whether a function is known to read or write through its pointers.
func TouchesMemory(name string) bool { return library[name].access != ir.NoAccess }

func fits(m *memory.Frame, letter byte, t, result *ir.Type) bool {
	switch letter {
	case 'v':
		return t.IsVoid()
	case 'p':
		return t.IsPointer()
	case 'z':
		return t.IsInt() && t.Bits == m.Layout.PointerBits(0)
	case 'i':
		return t.IsInt() && t.Bits == 32
	case 'n':
		return t.IsInt() && t.Bits >= 16
	}
	return t.IsFloat() && (letter == 'g' || t.Equal(result))
}

// fortified is the form of a function that also takes the size of its first object, and aborts if that is too small.
// A pass may drop the test only where it passes, so it is left out, and the result is only a guess unless the size is unknown.
func fortified(plain function) function {
	return function{types: plain.types + "z", access: plain.access, compile: func(m *memory.Frame, s ops.Instr) func() {
		var guess func()
		if size, ok := s.Operands[len(s.Operands)-1].(*ir.ConstInt); !ok || size.Int64() != -1 {
			guess = m.Overlook(limit.Reason{Kind: limit.LibraryFunction, Subject: s.Callee().Name})
		}
		return ops.Sequence(guess, plain.compile(m, s))
	}}
}
