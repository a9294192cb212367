package release

// VerifiedFixpoint is instcombine's default: it aborts unless one iteration is enough.
const VerifiedFixpoint Feature = 18
