package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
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

const howToInstall = "install it with apt install postgresql (on Ubuntu 22.04, after adding the repository at apt.postgresql.org) " +
	"or brew install postgresql@17"

var versionOutput = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// binaries finds an initdb and a postgres that owner can run.
type binaries struct {
	dirs     []string // where they may be installed, the best first
	provider embeddedpostgres.DownloadProvider
	owner    account
	log      *slog.Logger
}

func (s *server) binaries(ctx context.Context) binaries {
	return binaries{candidateDirs(ctx), downloadProvider(s.proxy), s.owner, s.log}
}

// find returns their folder, for the given major version or, if that is empty, for any that is recent enough.
func (b binaries) find(ctx context.Context, major string) (string, error) {
	if major != "" && majorOf(major) < oldestMajor {
		return "", fmt.Errorf("the data was written by PostgreSQL %s, and Kiosque needs %d or later: %s, then set DATA_DIR to a new folder; "+
			"the data was left as it is, and a backup by the release that wrote it can be restored there", major, oldestMajor, howToInstall)
	}
	lack := "PostgreSQL is not installed"
	for _, dir := range b.dirs {
		found, err := b.try(ctx, dir)
		switch {
		case err != nil:
		case majorOf(found) < oldestMajor:
			lack = fmt.Sprintf("the PostgreSQL in %s is version %s", dir, found)
		case major == "" || major == found:
			return dir, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	dir, err := b.download(ctx, major)
	switch {
	case err == nil:
		return dir, nil
	case major == "":
		return "", fmt.Errorf("%s, Kiosque needs version %d or later, and no download could be used (%w): %s, or set DATABASE_URL",
			lack, oldestMajor, err, howToInstall)
	default:
		return "", fmt.Errorf("the data was written by PostgreSQL %s, which is not installed, and no download could be used (%w): "+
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

// try runs the programs in dir, and returns their major version.
func (b binaries) try(ctx context.Context, dir string) (major string, err error) {
	for _, program := range []string{filepath.Join(dir, "initdb"), filepath.Join(dir, "postgres")} {
		if _, err := os.Stat(program); err != nil {
			return "", err
		}
		out, err := b.owner.command(ctx, program, "--version").CombinedOutput()
		match := versionOutput.FindSubmatch(out)
		if err != nil || match == nil {
			complaint, _, _ := strings.Cut(string(out), "\n")
			return "", fmt.Errorf("%s does not run on this system: %s", program, cmp.Or(complaint, fmt.Sprint(err)))
		}
		major = string(match[1])
	}
	return major, nil
}

// downloadProvider leaves tests only the cache: they address nothing but this machine.
func downloadProvider(proxy *url.URL) embeddedpostgres.DownloadProvider {
	provider := embeddedpostgres.DownloadProvider{Offline: testing.Testing()}
	if os.Geteuid() == 0 {
		provider.CacheDir = systemCache
	}
	if proxy != nil {
		//nolint:forbidigo // The gate needs a database, so it cannot fetch one.
		provider.Client = &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy)}}
	}
	return provider
}

// download fetches a release, checked against a pinned digest, unless it is already cached. It then
// tries it, since the releases are built for a newer C library than some systems have.
func (b binaries) download(ctx context.Context, major string) (string, error) {
	i := slices.IndexFunc(downloadable, func(v embeddedpostgres.PostgresVersion) bool {
		return major == "" || strings.HasPrefix(string(v), major+".")
	})
	if i < 0 {
		return "", errors.New("no such release is offered")
	}
	b.log.InfoContext(ctx, "no suitable PostgreSQL is installed: using a downloaded copy, fetched on first use", "version", downloadable[i])
	installation, err := b.provider.Acquire(ctx, embeddedpostgres.BinaryRequest{
		Version: downloadable[i], GOOS: runtime.GOOS, GOARCH: runtime.GOARCH,
	})
	if err != nil {
		return "", err
	}
	if b.provider.CacheDir == systemCache {
		err = makeReadable(systemCache)
	}
	// The lease only guards against pruning the cache, which nothing here does.
	if err := errors.Join(err, installation.Release()); err != nil {
		return "", err
	}
	dir := filepath.Join(installation.Dir, "bin")
	_, err = b.try(ctx, dir)
	return dir, err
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
