package interp

import (
	"slices"
	"strings"

	"reviewbot/internal/ir"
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

func isLibraryFunction(name string) bool {
	return slices.ContainsFunc(libraryPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		slices.ContainsFunc(mathFunctions, func(stem string) bool {
			suffix, ok := strings.CutPrefix(name, stem)
			return ok && (suffix == "" || suffix == "f" || suffix == "l")
		}) ||
		slices.Contains(systemFunctions, strings.TrimSuffix(strings.TrimSuffix(name, "64"), "_unlocked"))
}

// heapState says whether allocations fail in this run of the source. The target's never do.
type heapState struct{ decided, fails bool }

// mallocAlign is the most that any platform's malloc promises.
const mallocAlign = 16

// libraryCall models malloc, calloc and free of the function's own allocations.
func (m *machine) libraryCall(s site) func() {
	name := s.Callee().Name
	takes := func(count int, is func(*ir.Type) bool) bool {
		builtin := !s.Call.Attrs.Has("nobuiltin") && !s.Callee().Attrs.Has("nobuiltin")
		return builtin && len(s.args) == count && !slices.ContainsFunc(s.Operands, func(v ir.Value) bool { return !is(v.Type()) })
	}
	switch {
	case s.Typ.IsPointer() && (name == "malloc" && takes(1, (*ir.Type).IsInt) || name == "calloc" && takes(2, (*ir.Type).IsInt)):
		return func() { m.allocate(s, name == "calloc") }
	case s.Typ.IsVoid() && name == "free" && takes(1, (*ir.Type).IsPointer):
		return func() { m.free(s.args[0][0]) }
	}
	m.unsupported("the library function %s is not modelled", name)
	return nil
}

func (m *machine) allocate(s site, zeroed bool) {
	size := 1
	for _, arg := range s.args {
		size *= m.length(arg[0])
	}
	if size == 0 || size > maxBytes {
		panic(&stop{ending: exhausted})
	}
	if m.source && !m.heap.decided {
		m.heap = heapState{decided: true, fails: m.choose(2) == 1}
	}
	t := m.scalar(s.Typ)
	if m.heap.fails {
		s.dst[0] = defined(num.Zero(t.Width))
		return
	}
	align, _ := s.Call.RetAttrs.Get("align")
	s.dst[0] = m.newLocal(object{high: int64(size), align: max(mallocAlign, align.Int), heap: true, zeroed: zeroed}, t)
}

func (m *machine) free(p lane) {
	switch {
	case p.kind == Defined && p.bits.IsZero():
		return
	case p.kind != Defined || !p.object.isLocal():
		m.giveUp("freeing the caller's memory is not modelled")
	}
	o := m.object(p.object)
	if !o.heap || o.dead || o.offset(p.bits) != 0 {
		m.undefined("frees what is not a live allocation")
	}
	m.effects++
	o.dead = true
}
