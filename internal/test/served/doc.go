// Package served tests what real nginx answers with compiled configurations: that each lint rule
// names a true fault, and that each mend cures one.
package served
