package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// browser is a headless Chromium. Its methods fail the test on any error.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T, scripts bool) browser {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findChromium(t)), chromedp.WSURLReadTimeout(2 * time.Minute), chromedp.WindowSize(1280, 900),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("blink-settings", fmt.Sprint("scriptEnabled=", scripts)),
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync",
		"disable-dev-shm-usage",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute) // only to end a hang
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx}
}

func findChromium(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("KIOSQUE_REQUIRE_BROWSER") != "" {
		t.Fatal("Chromium is not on PATH, and KIOSQUE_REQUIRE_BROWSER is set")
	}
	t.Skip("Chromium is not on PATH: install it to test the desk in a browser")
	return ""
}

func (b browser) do(what string, action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, action); err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
}

func (b browser) open(url string) {
	b.t.Helper()
	b.do("open "+url, chromedp.Navigate(url))
}

func (b browser) fill(field, text string) {
	b.t.Helper()
	input := chromedp.CSS(fmt.Sprintf("main [name=%q]", field))
	b.do("clear "+field, chromedp.Clear(input))
	b.do("type in "+field, chromedp.SendKeys(input, text))
}

// write types in a field that is empty. chromedp cannot clear an empty text area.
func (b browser) write(field, text string) {
	b.t.Helper()
	b.do("type in "+field, chromedp.SendKeys(chromedp.CSS(fmt.Sprintf("main [name=%q]", field)), text))
}

// pick chooses the radio button that has a value.
func (b browser) pick(value string) {
	b.t.Helper()
	b.do("pick "+value, chromedp.Click(chromedp.CSS(fmt.Sprintf("main [type=radio][value=%q]", value))))
}

// follow clicks what leads to another page, and waits for that page.
func (b browser) follow(selector string) {
	b.t.Helper()
	if _, err := chromedp.RunResponse(b.ctx, chromedp.Click(chromedp.CSS(selector))); err != nil {
		b.t.Fatalf("click %s: %v", selector, err)
	}
}

// await returns the page's text once it has loaded and holds a phrase.
func (b browser) await(phrase string) (text string) {
	b.t.Helper()
	defer func() {
		if !strings.Contains(text, phrase) {
			b.t.Logf("the page says:\n%s", text)
		}
	}()
	eventually(b.t, "the page says "+phrase, func() bool {
		// This fails while one page replaces another.
		text, _ = chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.readyState == "complete" ? document.body.innerText : ""`))
		text = strings.NewReplacer("\u00a0", " ", "\u202f", " ").Replace(text) // French punctuation takes no-break spaces
		return strings.Contains(text, phrase)
	})
	return text
}
