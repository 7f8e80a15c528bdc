package policy

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kiosque/kiosque/internal/crawl/policy/pathpattern"
	"github.com/kiosque/kiosque/internal/text"
)

// MaxRobotsBytes is how much of a robots.txt is used: the least that RFC 9309 allows.
const MaxRobotsBytes = 512000

const (
	// maxCrawlDelay lets the next day's robots.txt correct an absurd figure.
	maxCrawlDelay = 24 * time.Hour
	maxLineRunes  = 200
)

// ParseRobots reads a robots.txt as the bot called botName. It skips the lines that it cannot
// read, and those that do not end within MaxRobotsBytes.
//
// As RFC 9309 has it, only an Allow or Disallow line ends a run of User-agent lines: an agent
// given nothing but a Crawl-delay shares the path rules of the next. The delay itself, like a
// usage preference, goes only to the agents named above it.
func ParseRobots(body []byte, botName string) *Robots {
	content := robotsText(body)
	p := robotsParser{bot: newAgent(botName)}
	number := 0
	for line := range strings.Lines(content) {
		number++
		line, _, _ = strings.Cut(line, "#")
		p.readLine(number, strings.TrimSpace(line))
	}
	r := p.result()
	// A web page's scripts can hold lines such as "userAgent: …", but hardly a path rule.
	r.hasRecords = p.sawPath || p.sawRecord && !strings.HasPrefix(strings.TrimSpace(content), "<")
	return r
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func robotsText(body []byte) string {
	if len(body) >= MaxRobotsBytes {
		body = body[:min(len(body), MaxRobotsBytes+1)]
		body = body[:bytes.LastIndexAny(body, "\r\n")+1]
	}
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body); err == nil {
		body = decoded
	}
	return lineEndings.Replace(string(body))
}

type robotsParser struct {
	bot agent

	// What is said to the bot by name, to *, and outside any group.
	named, wildcard, global Robots

	group     int       // counts from 1
	audience  []*Robots // those of named and wildcard that the current group speaks to
	groupOpen bool      // a User-agent line would join the current group
	sawRecord bool
	sawPath   bool
}

func (p *robotsParser) readLine(number int, line string) {
	key, value := splitRecord(line)
	switch key {
	case "user-agent", "useragent", "user agent":
		p.addAgents(value)
	case "allow":
		p.addRule(pathRule{allow: true, line: number, text: line}, value)
	case "disallow", "dissallow", "disalow", "dissalow":
		p.addRule(pathRule{line: number, text: line}, value)
	case "crawl-delay":
		for _, r := range p.addressees() {
			r.delay = max(r.delay, parseDelay(value))
		}
	case "content-signal", "content-usage":
		for _, r := range p.addressees() {
			r.preferences = append(r.preferences, parsePreferences(key, value)...)
		}
	case "license":
		for _, r := range p.addressees() {
			r.licenses = appendAddress(r.licenses, value)
		}
	case "sitemap":
		p.global.sitemaps = appendAddress(p.global.sitemaps, value)
	default:
		return
	}
	p.sawRecord = true
}

// splitRecord also reads "Disallow /path", whose missing colon leaves no doubt.
func splitRecord(line string) (key, value string) {
	key, value, found := strings.Cut(line, ":")
	if !found {
		fields := strings.Fields(line)
		if len(fields) != 2 {
			return "", ""
		}
		key, value = fields[0], fields[1]
	}
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
}

func (p *robotsParser) addAgents(value string) {
	if !p.groupOpen {
		p.group++
		p.audience, p.groupOpen = nil, true
	}
	for name := range strings.SplitSeq(value, ",") {
		switch fields := strings.Fields(name); {
		case len(fields) > 0 && fields[0] == "*":
			p.address(&p.wildcard)
		case p.bot.isNamedBy(name):
			p.named.named = true
			p.address(&p.named)
		}
	}
}

func (p *robotsParser) address(r *Robots) {
	if !slices.Contains(p.audience, r) {
		p.audience = append(p.audience, r)
	}
}

// addressees is who a line other than a path rule is for. Before any group, that is everyone.
func (p *robotsParser) addressees() []*Robots {
	if p.group == 0 {
		return []*Robots{&p.global}
	}
	return p.audience
}

func (p *robotsParser) addRule(rule pathRule, path string) {
	p.groupOpen = false
	if !strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "*") {
		return
	}
	p.sawPath = true
	for _, r := range p.audience {
		rule.pattern, rule.group = pathpattern.Compile(path), p.group
		rule.text = text.Truncate(text.Clean(rule.text), maxLineRunes)
		r.rules = append(r.rules, rule)
	}
}

func (p *robotsParser) result() *Robots {
	r := p.wildcard
	if p.named.named {
		r = p.named
	}
	r.separateBan()
	r.compileMatchers()
	r.sitemaps = p.global.sitemaps
	r.delay = max(r.delay, p.global.delay)
	r.preferences = append(r.preferences, p.global.preferences...)
	if len(r.licenses) == 0 {
		r.licenses = p.global.licenses
	}
	return &r
}

// parseDelay reads the number of seconds that value starts with, as in "10", "0,5" or "30s".
func parseDelay(value string) time.Duration {
	value = strings.ReplaceAll(value, ",", ".")
	seconds, err := strconv.ParseFloat(leadingNumber.FindString(value), 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0
	}
	return time.Duration(min(seconds, maxCrawlDelay.Seconds()) * float64(time.Second))
}

var leadingNumber = regexp.MustCompile(`^\d*\.?\d+([eE]\+?\d+)?`)

func appendAddress(addresses []string, ref string) []string {
	if address, err := text.Address(nil, ref); err == nil {
		return append(addresses, address)
	}
	return addresses
}
