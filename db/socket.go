package db

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

const (
	port      = "5432" // only names the socket: nothing listens on TCP
	superuser = "kiosque"
	// maxSocketPath fits sockaddr_un on both macOS (104 bytes) and Linux (108).
	maxSocketPath = 100
)

// socketDir returns the path by which clients reach the socket: the folder itself, or a short
// link to it if its path is too long or has a comma, which would read as a list of hosts.
func (f *folder) socketDir() string {
	if len(filepath.Join(f.path, socketFile)) <= maxSocketPath && !strings.Contains(f.path, ",") {
		return f.path
	}
	// Not os.TempDir, which may be long too, and differ from one command to the next.
	digest := sha256.Sum256([]byte(f.path))
	return fmt.Sprintf("/tmp/kiosque-%d/%x", os.Geteuid(), digest[:12])
}

func (f *folder) url() string {
	// libpq does not read "+" as a space.
	host := strings.ReplaceAll(url.QueryEscape(f.socketDir()), "+", "%20")
	return "postgres:///postgres?host=" + host + "&port=" + port + "&user=" + superuser + "&sslmode=disable"
}

// linkSocketDir creates the short link, if one is needed.
func (f *folder) linkSocketDir() error {
	link := f.socketDir()
	if link == f.path {
		return nil
	}
	dir := filepath.Dir(link)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() || !ownerOf(info).isCurrent() || info.Mode().Perm() != 0o700 {
		return fmt.Errorf("%s is not a private folder of this user: remove it, or set DATA_DIR to a shorter path", dir)
	}
	if err := os.Symlink(f.path, link); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

func (f *folder) unlinkSocketDir() {
	if link := f.socketDir(); link != f.path {
		_ = os.Remove(link) // a link left behind is used again
	}
}
