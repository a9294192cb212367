package ir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// attributeRanks orders the keywords of LLVM 22 as it prints them.
var attributeRanks = ranks(`allocalign allocptr alwaysinline builtin cold convergent
	coro_only_destroy_when_complete coro_elide_safe dead_on_return dead_on_unwind
	disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable immarg inreg inlinehint
	jumptable minsize mustprogress naked nest noalias nobuiltin nocallback nocf_check nocreateundeforpoison
	nodivergencesource noduplicate noext nofree noimplicitfloat noinline nomerge noprofile norecurse
	noredzone noreturn nosanitize_bounds nosanitize_coverage nosync noundef nounwind nonlazybind nonnull
	null_pointer_is_valid optforfuzzing optdebug optsize optnone presplitcoroutine readnone readonly returned
	returns_twice signext safestack sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memtag
	sanitize_memory sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread
	sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong
	strictfp swiftasync swifterror swiftself willreturn writable writeonly zeroext
	byref byval elementtype inalloca preallocated sret
	align allockind allocsize captures dereferenceable dereferenceable_or_null memory nofpclass alignstack
	uwtable vscale_range range initializes`)

// ranks numbers words from 1.
func ranks(words string) map[string]int {
	rank := map[string]int{}
	for i, word := range strings.Fields(words) {
		rank[word] = i + 1
	}
	return rank
}

// Known reports whether a is a string attribute or one that LLVM 22 has.
func (a Attribute) Known() bool {
	return a.Quoted || attributeRanks[a.Name] > 0 && (a.Name != "memory" || a.Value == "")
}

func compareAttributes(a, b Attribute) int {
	rank := func(a Attribute) int {
		if a.Quoted {
			return len(attributeRanks) + 2
		}
		return cmp.Or(attributeRanks[a.Name], len(attributeRanks)+1)
	}
	if order := rank(a) - rank(b); order != 0 {
		return order
	}
	return strings.Compare(a.Name, b.Name)
}

// canonical returns the set in printing order. Of two with one name, the later wins.
func (as Attributes) canonical() Attributes {
	if len(as) < 2 {
		return as
	}
	sorted := slices.Clone(as)
	slices.Reverse(sorted)
	slices.SortStableFunc(sorted, compareAttributes)
	return slices.Clip(slices.CompactFunc(sorted, func(a, b Attribute) bool { return compareAttributes(a, b) == 0 }))
}

var (
	accessNames   = []string{NoAccess: "none", Read: "read", Write: "write", ReadWrite: "readwrite"}
	locationNames = []string{
		ArgMem: "argmem", InaccessibleMem: "inaccessiblemem", ErrnoMem: "errnomem",
		targetMem0: "target_mem0", targetMem1: "target_mem1",
	}
)

func (e MemoryEffects) String() string {
	var parts []string
	other := e.On(OtherMem)
	if other != NoAccess || e.Any() == NoAccess {
		parts = append(parts, accessNames[other])
	}
	for l := range locationCount {
		if e.On(l) != other {
			parts = append(parts, fmt.Sprintf("%s: %s", locationNames[l], accessNames[e.On(l)]))
		}
	}
	return strings.Join(parts, ", ")
}

// oldMemoryAttributes holds the function attributes that memory replaced in LLVM 16.
var oldMemoryAttributes = map[string]MemoryEffects{
	"readnone":                      everywhere(NoAccess),
	"readonly":                      everywhere(Read),
	"writeonly":                     everywhere(Write),
	"argmemonly":                    MemoryEffects(0).with(ArgMem, ReadWrite),
	"inaccessiblememonly":           MemoryEffects(0).with(InaccessibleMem, ReadWrite),
	"inaccessiblemem_or_argmemonly": MemoryEffects(0).with(ArgMem, ReadWrite).with(InaccessibleMem, ReadWrite),
}

type namedClass struct {
	name  string
	class FPClass
}

// fpClassNames lists unions before their members, as the printer prefers them.
var fpClassNames = []namedClass{
	{"all", ClassPosInf<<1 - 1},
	{"nan", ClassSNaN | ClassQNaN}, {"snan", ClassSNaN}, {"qnan", ClassQNaN},
	{"inf", ClassNegInf | ClassPosInf}, {"ninf", ClassNegInf}, {"pinf", ClassPosInf},
	{"zero", ClassNegZero | ClassPosZero}, {"nzero", ClassNegZero}, {"pzero", ClassPosZero},
	{"sub", ClassNegSubnormal | ClassPosSubnormal}, {"nsub", ClassNegSubnormal}, {"psub", ClassPosSubnormal},
	{"norm", ClassNegNormal | ClassPosNormal}, {"nnorm", ClassNegNormal}, {"pnorm", ClassPosNormal},
}

func (c FPClass) String() string {
	var words []string
	for _, named := range fpClassNames {
		if c&named.class == named.class {
			words = append(words, named.name)
			c &^= named.class
		}
	}
	return strings.Join(words, " ")
}

// callConvNames holds the calling conventions that have both a number and a keyword.
var callConvNames = map[uint64]string{
	0: "", 8: "fastcc", 9: "coldcc", 10: "ghccc", 13: "anyregcc", 14: "preserve_mostcc", 15: "preserve_allcc",
	16: "swiftcc", 17: "cxx_fast_tlscc", 18: "tailcc", 19: "cfguard_checkcc", 20: "swifttailcc", 21: "preserve_nonecc",
	64: "x86_stdcallcc", 65: "x86_fastcallcc", 66: "arm_apcscc", 67: "arm_aapcscc", 68: "arm_aapcs_vfpcc",
	69: "msp430_intrcc", 70: "x86_thiscallcc", 71: "ptx_kernel", 72: "ptx_device", 75: "spir_func", 76: "spir_kernel",
	77: "intel_ocl_bicc", 78: "x86_64_sysvcc", 79: "win64cc", 80: "x86_vectorcallcc", 83: "x86_intrcc",
	87: "amdgpu_vs", 88: "amdgpu_gs", 89: "amdgpu_ps", 90: "amdgpu_cs", 91: "amdgpu_kernel", 92: "x86_regcallcc",
	93: "amdgpu_hs", 95: "amdgpu_ls", 96: "amdgpu_es", 97: "aarch64_vector_pcs", 98: "aarch64_sve_vector_pcs",
	100: "amdgpu_gfx", 104: "amdgpu_cs_chain", 105: "amdgpu_cs_chain_preserve", 106: "m68k_rtdcc", 107: "graalcc",
	110: "riscv_vector_cc",
}

// isCallConv goes by the form of the word, so that it knows conventions newer than LLVM 22.
func isCallConv(word string) bool {
	family, _, _ := strings.Cut(word, "_")
	return strings.HasSuffix(word, "cc") || slices.Contains([]string{"amdgpu", "spir", "ptx", "aarch64"}, family)
}
