package db

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

// packagedDirs are where package managers put PostgreSQL without adding it to PATH.
var packagedDirs = []string{
	"/usr/lib/postgresql/*/bin",         // Debian, Ubuntu
	"/opt/homebrew/opt/postgresql*/bin", // Homebrew on Apple silicon
	"/usr/local/opt/postgresql*/bin",    // Homebrew on Intel
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
}

// downloadable lists the releases that can be fetched, newest first.
var downloadable = []embeddedpostgres.PostgresVersion{
	embeddedpostgres.V18, embeddedpostgres.V17, embeddedpostgres.V16, embeddedpostgres.V15,
}

// systemCache holds root's download, where the server's account can run it.
const systemCache = "/var/cache/kiosque"

var versionOutput = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// findBinaries returns the folder of an initdb and a postgres that owner can run, of the given
// major version or, if that is empty, of any.
func findBinaries(ctx context.Context, major string, owner account, log *slog.Logger) (string, error) {
	for _, dir := range candidateDirs(ctx) {
		if found := installedVersion(ctx, dir, owner); found != "" && (major == "" || major == found) {
			return dir, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	dir, err := download(ctx, major, log)
	switch {
	case err == nil:
		return dir, nil
	case major == "":
		return "", fmt.Errorf("PostgreSQL is not installed and could not be downloaded (%w): "+
			"install it (apt install postgresql, or brew install postgresql@17), or set DATABASE_URL", err)
	default:
		return "", fmt.Errorf("the data was written by PostgreSQL %s, which is not installed and could not be downloaded (%w): "+
			"install that version (apt install postgresql-%[1]s, or brew install postgresql@%[1]s), or set DATABASE_URL; the data was left as it is", major, err)
	}
}

// candidateDirs lists the folders that may hold the binaries, the user's own choice first.
func candidateDirs(ctx context.Context) []string {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	if out, err := exec.CommandContext(ctx, "pg_config", "--bindir").Output(); err == nil {
		dirs = append(dirs, strings.TrimSpace(string(out)))
	}
	for _, pattern := range packagedDirs {
		matches, _ := filepath.Glob(pattern) // the patterns are well formed
		slices.Reverse(matches)              // newest first
		dirs = append(dirs, matches...)
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return !filepath.IsAbs(dir) })
}

// installedVersion returns the major version of the server in dir, or "" if owner can run none.
func installedVersion(ctx context.Context, dir string, owner account) string {
	if _, err := os.Stat(filepath.Join(dir, "initdb")); err != nil {
		return ""
	}
	out, err := owner.command(ctx, filepath.Join(dir, "postgres"), "--version").Output()
	match := versionOutput.FindSubmatch(out)
	if err != nil || match == nil {
		return ""
	}
	return string(match[1])
}

// download fetches a release, checked against a pinned digest, unless it is already cached.
// Tests only ever use the cache: they address nothing but this machine.
func download(ctx context.Context, major string, log *slog.Logger) (string, error) {
	i := slices.IndexFunc(downloadable, func(v embeddedpostgres.PostgresVersion) bool {
		return major == "" || strings.HasPrefix(string(v), major+".")
	})
	if i < 0 {
		return "", errors.New("no such release is offered")
	}
	provider := embeddedpostgres.DownloadProvider{Offline: testing.Testing()}
	if os.Geteuid() == 0 {
		provider.CacheDir = systemCache
	}
	log.InfoContext(ctx, "PostgreSQL is not installed: using a downloaded copy, fetched on first use", "version", downloadable[i])
	installation, err := provider.Acquire(ctx, embeddedpostgres.BinaryRequest{
		Version: downloadable[i], GOOS: runtime.GOOS, GOARCH: runtime.GOARCH,
	})
	if err != nil {
		return "", err
	}
	if provider.CacheDir == systemCache {
		err = makeReadable(systemCache)
	}
	// The lease only guards against pruning the cache, which nothing here does.
	return filepath.Join(installation.Dir, "bin"), errors.Join(err, installation.Release())
}

// makeReadable lets everyone read and run what its owner can under dir.
func makeReadable(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		readAndRun := info.Mode().Perm() & 0o500
		return os.Chmod(path, info.Mode().Perm()|readAndRun>>3|readAndRun>>6)
	})
}
