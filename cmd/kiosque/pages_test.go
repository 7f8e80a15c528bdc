package main

import (
	"path/filepath"
	"testing"

	"github.com/kiosque/kiosque/internal/crawl/botauth"
)

func TestTheBotPageFollowsTheCommandLine(t *testing.T) {
	t.Parallel()
	sh, key := newShell(t), filepath.Join(t.TempDir(), "key.pem")
	sh.run("keygen", key)
	keys, err := botauth.ReadKeys(key)
	if err != nil {
		t.Fatal(err)
	}
	server := sh.start("serve", "--bot-name", "Vigie", "--public-url", "https://kiosque.test", "--signing-key", key,
		"--addresses", "192.0.2.0/24", "--pages-per-day", "40", "--conduct", "strict")
	wantText(t, get(t, server.url()+"/bot?lang=en"),
		"User-agent: Vigie", "https://kiosque.test/bot;", keys.Thumbprints()[0], "192.0.2.0/24", "At most 40 requests", "No exception")
}
