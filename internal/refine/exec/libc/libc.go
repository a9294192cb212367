// Package libc holds the meaning of the library functions that LLVM knows.
package libc

import (
	"maps"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/intrinsic"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
)

// LLVM knows what these functions do, and rewrites calls to them. Names that start
// with one of libraryPrefixes belong to the implementation, and are all taken as such.
var (
	libraryPrefixes = []string{"__", "_IO_", "_Exit", "_Zn", "_Zd", "_ZGV", "_ZSt9terminate", "??", "\x01", "objc_", "vec_"}
	// Each of these also has a form that ends in f, and one in l.
	mathFunctions = strings.Fields(`acos acosh asin asinh atan atan2 atanh cabs cbrt ceil copysign cos cosh
		erf exp exp10 exp2 expm1 fabs fdim floor fma fmax fmaximum_num fmin fminimum_num fmod frexp hypot ilogb
		ldexp llrint llround log log10 log1p log2 logb lrint lround modf nan nearbyint nextafter nexttoward pow
		remainder remquo rint round roundeven scalbln scalbn sin sincos sinh sqrt tan tanh tgamma trunc`)
	// Each of these may also end in 64 or _unlocked.
	systemFunctions = strings.Fields(`abort abs access aligned_alloc atexit atof atoi atol atoll bcmp bcopy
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
		strtoull strxfrm system times tmpfile toascii uname ungetc unlink unsetenv utime utimes valloc vfprintf
		vfscanf vprintf vscanf vsnprintf vsprintf vsscanf wcslen write`)
)

// IsKnown reports whether LLVM gives a function of this name a meaning.
func IsKnown(name string) bool {
	return slices.ContainsFunc(libraryPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		slices.ContainsFunc(mathFunctions, func(stem string) bool {
			suffix, ok := strings.CutPrefix(name, stem)
			return ok && (suffix == "" || suffix == "f" || suffix == "l")
		}) ||
		slices.Contains(systemFunctions, strings.TrimSuffix(strings.TrimSuffix(name, "64"), "_unlocked"))
}

// function is the meaning that C gives a function.
type function struct {
	// types has a letter for the result and each parameter: v void, p a pointer, z size_t, i int, n any integer, f a float.
	types   string
	compile func(m *memory.Frame, s ops.Instr) func()
	// access is what it does through its pointers.
	access ir.Access
}

var library = map[string]function{}

func init() {
	for _, table := range []map[string]function{heapLibrary(), stringLibrary(), numberLibrary()} {
		maps.Copy(library, table)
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
	isOther := attrs.Has("nobuiltin") && !attrs.Has("builtin") || attrs.Has("strictfp") || attrs.Has("noreturn") ||
		f.access&^allowed != 0
	if isOther || !hasTypes(m, s, f.types) {
		m.Unsupported(limit.LibraryForm, callee.Name)
	}
	return f.compile(m, s)
}

func hasTypes(m *memory.Frame, s ops.Instr, letters string) bool {
	if len(letters) != 1+len(s.Operands) || s.Call.Sig.Variadic {
		return false
	}
	for i, t := range slices.Concat([]*ir.Type{s.Typ}, s.Call.Sig.Params) {
		fits := map[byte]bool{
			'v': t.IsVoid(), 'p': t.IsPointer(), 'z': t.IsInt() && t.Bits == m.Layout.PointerBits(0), 'i': t.IsInt() && t.Bits == 32,
			'n': t.IsInt() && t.Bits >= 16, 'f': t.IsFloat() && t.Equal(s.Typ),
		}
		if !fits[letters[i]] {
			return false
		}
	}
	return true
}

// numberLibrary holds the functions that LLVM turns into arithmetic or intrinsics.
func numberLibrary() map[string]function {
	table := map[string]function{}
	add := func(types string, eval func(num.Int) num.Int, names ...string) {
		for _, name := range names {
			table[name] = function{types: types, compile: func(m *memory.Frame, s ops.Instr) func() {
				op := ops.TotalOperation(m.LaneType(s.Typ).Width, func(a, _, _ num.Int) num.Int { return eval(a) })
				return m.Lanewise(op, s.Dst, s.Args...)
			}}
		}
	}
	below := func(a num.Int, limit uint64) num.Int {
		return num.Bool(a.Less(num.New(32, limit), false)).Resize(32, false)
	}
	add("in", func(a num.Int) num.Int { return num.New(32, uint64((a.TrailingZeros()+1)%(a.Width()+1))) }, "ffs", "ffsl", "ffsll")
	add("in", func(a num.Int) num.Int { return num.New(32, uint64(a.Width()-a.LeadingZeros())) }, "fls", "flsl", "flsll")
	add("ii", func(a num.Int) num.Int { return below(a.Sub(num.New(32, '0')), 10) }, "isdigit")
	add("ii", func(a num.Int) num.Int { return below(a, 128) }, "isascii")
	add("ii", func(a num.Int) num.Int { return a.And(num.New(32, 127)) }, "toascii")
	for _, name := range []string{"abs", "labs", "llabs"} {
		table[name] = function{types: "nn", compile: func(m *memory.Frame, s ops.Instr) func() {
			if !s.Typ.Equal(s.ArgType(0)) {
				m.Unsupported(limit.LibraryForm, name)
			}
			return m.PoisonAt(s, true, num.MinSigned, num.Int.Abs)
		}}
	}
	twins := map[string]string{
		"fabs": "fabs", "copysign": "copysign", "sqrt": "sqrt", "floor": "floor", "ceil": "ceil", "trunc": "trunc", "round": "round",
		"roundeven": "roundeven", "rint": "rint", "nearbyint": "nearbyint", "fminimum_num": "minimumnum", "fmaximum_num": "maximumnum",
	}
	for name := range strings.FieldsSeq("pow atan2 exp exp2 exp10 log log2 log10 sin cos tan asin acos atan sinh cosh tanh") {
		twins[name] = name
	}
	forms := intrinsic.Forms()
	for name, like := range twins {
		f := function{types: strings.Repeat("f", 1+len(forms[like])), compile: func(m *memory.Frame, s ops.Instr) func() { return intrinsic.CompileAs(m, like, s) }}
		table[name], table[name+"f"] = f, f
	}
	return table
}

// TouchesMemory reports whether a function is known to read or write through its pointers.
func TouchesMemory(name string) bool { return library[name].access != ir.NoAccess }
