//go:build !unix

package disk

import "io/fs"

// OwnerOf returns nil, since files here have no numeric owner.
func OwnerOf(fs.FileInfo) *Owner { return nil }
