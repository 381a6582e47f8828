//go:build unix

package disk

import (
	"io/fs"
	"syscall"
)

// OwnerOf returns who owns a file.
func OwnerOf(info fs.FileInfo) *Owner {
	stat := info.Sys().(*syscall.Stat_t)
	return &Owner{int(stat.Uid), int(stat.Gid)}
}
