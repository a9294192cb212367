package attribute

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// Treatment is what the interpreter does about an attribute, a kind of metadata or an operand bundle.
type Treatment uint8

// The treatments.
const (
	// Unlisted is treated as Opaque, as a later release may mean anything by it.
	Unlisted Treatment = iota
	// Opaque is not modelled, and may allow what seems wrong: it prevents a refutation.
	Opaque
	// Allocator is modelled on the library's own allocators, and is opaque on any other callee.
	Allocator
	// Enforced is modelled in both functions.
	Enforced
	// Assumed is modelled as a promise. The source may rely on it, but a target that adds it is not held to it, and so is never confirmed.
	Assumed
	// Convention says how a value is passed or a number is rounded. A target that adds or drops it is never confirmed.
	Convention
	// Inert cannot matter to one thread's behaviour.
	Inert
)

var attributes = catalog(map[Treatment]string{
	Enforced: `align dereferenceable dereferenceable_or_null nofpclass nonnull noundef range`,
	Assumed: `builtin captures dead_on_return dead_on_unwind initializes memory mustprogress noalias nocallback
		nocreateundeforpoison nodivergencesource nofree norecurse noreturn nosync nounwind readnone readonly returned
		speculatable vscale_range willreturn writable writeonly
		approx-func-fp-math less-precise-fpmad no-infs-fp-math no-nans-fp-math no-signed-zeros-fp-math no-trapping-math
		unsafe-fp-math vector-function-abi-variant`,
	Convention: `alignstack byref byval convergent elementtype inreg nest nobuiltin noduplicate noext null_pointer_is_valid
		signext sret strictfp swiftasync swiftself zeroext denormal_fpenv denormal-fp-math denormal-fp-math-f32`,
	Allocator: `allocalign allockind allocptr allocsize alloc-family alloc-variant-zeroed`,
	Opaque: `coro_elide_safe coro_only_destroy_when_complete inalloca naked
		preallocated presplitcoroutine returns_twice swifterror
		modular-format null-pointer-is-valid thunk`,
	Inert: `alwaysinline cold disable_sanitizer_instrumentation flatten fn_ret_thunk_extern hot hybrid_patchable immarg
		inlinehint jumptable minsize nocf_check noimplicitfloat noinline noipa nomerge nonlazybind nooutline noprofile
		noredzone nosanitize_bounds nosanitize_coverage optdebug optforfuzzing optnone optsize safestack
		sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag
		sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type
		shadowcallstack skipprofile speculative_load_hardening ssp sspreq sspstrong uwtable
		allow_direct_access_in_hot_patch_function branch-protection-pauth-lr branch-target-enforcement
		correctly-rounded-divide-sqrt-fp-math disable-tail-calls dontcall-error dontcall-warn fp-contract-model
		frame-pointer gc-leaf-function guarded-control-stack indirect-tls-seg-refs loader-replaceable
		marked_for_windows_hot_patching min-legal-vector-width no-inline-line-tables no-jump-tables no-realign-stack
		prefer-vector-width probe-stack profile-sample-accurate relocation-model split-stack ssp-buffers-size
		stackrealign tune-cpu uniform-work-group-size use-sample-profile use-soft-float warn-stack-size zero-call-used-regs`,
})

// inertPrefixes start string attributes that steer only code generation, or only a target's own intrinsics.
var inertPrefixes = []string{
	"target-", "amdgpu-", "nvvm.", "aarch64_", "no-builtin", "no-frame-pointer-", "stack-", "patchable-", "sign-return-address",
	"xray-", "instrument-function-", "ptrauth-", "hlsl.",
}

var metadata = catalog(map[Treatment]string{
	Enforced: `align dereferenceable dereferenceable_or_null nofpclass nonnull noundef range`,
	Assumed: `absolute_symbol alias.scope invariant.group invariant.load llvm.access.group llvm.loop
		llvm.mem.parallel_loop_access mmra noalias tbaa amdgpu.no.fine.grained.memory amdgpu.no.remote.memory amdgpu.uniform`,
	Opaque: `callee_type callees captures fpmath noalias.addrspace nofree tbaa.struct`,
	Inert: `DIAssignID alloc_token annotation associated call_target callback callsite coro.outside.frame dbg
		elf_section_properties exclude func_sanitize heapallocsite implicit.ref inline_history irr_loop kcfi_type
		llvm.preserve.access.index make.implicit memprof nontemporal nosanitize pcsections prof section_prefix srcloc
		type unpredictable vcall_visibility`,
})

// bundles are those of ordinary calls. The callee may ignore an Assumed one, so its operands are not compared.
var bundles = catalog(map[Treatment]string{
	Assumed: `cfguardtarget convergencectrl deopt gc-transition kcfi`,
	Opaque:  `align clang.arc.attachedcall deactivation-symbol funclet gc-live preallocated ptrauth`,
})

// modelledFlags are those whose meaning the operations give. Any other is opaque.
const modelledFlags = ir.Fast | ir.InBounds | ir.NUSW | ir.NUW | ir.NSW | ir.Exact | ir.Disjoint | ir.NNeg |
	ir.SameSign | ir.Volatile | ir.Elementwise | ir.Cleanup

func catalog(lists map[Treatment]string) map[string]Treatment {
	treatments := map[string]Treatment{}
	for treatment, names := range lists {
		for name := range strings.FieldsSeq(names) {
			treatments[name] = treatment
		}
	}
	return treatments
}

// Of returns how an attribute is treated.
func Of(a ir.Attribute) Treatment {
	switch {
	case a.Quoted && slices.ContainsFunc(inertPrefixes, func(prefix string) bool { return strings.HasPrefix(a.Name, prefix) }):
		return Inert
	case a.Name == "memory" && !a.Known():
		return Unlisted // it has a location of a later release
	}
	return attributes[a.Name]
}

// OfMetadata returns how a kind of metadata is treated.
func OfMetadata(kind string) Treatment { return metadata[kind] }

// OfBundle returns how an operand bundle is treated.
func OfBundle(tag string) Treatment { return bundles[tag] }
