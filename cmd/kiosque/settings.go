package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/kiosque/kiosque/internal/crawl/botauth"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/traffic"
	"github.com/kiosque/kiosque/internal/worker"
)

// settings are the flags that have a variable. Each names its own: a blanket prefix would also
// bind --purge and the like.
type settings struct {
	Contact   string `env:"KIOSQUE_CONTACT" placeholder:"EMAIL" help:"Where publishers can reach you. No request is sent without it."`
	Operator  string `env:"KIOSQUE_OPERATOR" placeholder:"NAME" help:"Who runs the bot."`
	BotName   string `env:"KIOSQUE_BOT_NAME" default:"${bot_name}" help:"The bot's name, in its User-Agent and in robots.txt."`
	SiteName  string `env:"KIOSQUE_SITE_NAME" default:"Kiosque" help:"The name on the pages and the feeds."`
	PublicURL string `env:"KIOSQUE_PUBLIC_URL" name:"public-url" placeholder:"URL" help:"The address at which the world reaches this server."`

	DatabaseURL string `env:"KIOSQUE_DATABASE_URL" name:"database-url" placeholder:"URL" help:"A PostgreSQL database. Without it, an embedded server runs in the data folder."`
	DataDir     string `env:"KIOSQUE_DATA_DIR" placeholder:"DIR" help:"The data folder. By default the user's, or for root the system's."`
	Listen      string `env:"KIOSQUE_LISTEN" default:"127.0.0.1:8080" help:"Where to serve."`

	TrustedProxies []string `env:"KIOSQUE_TRUSTED_PROXIES" placeholder:"CIDR" help:"The reverse proxies whose X-Forwarded-For is believed. By default, loopback and private addresses."`

	Proxy        string `env:"KIOSQUE_PROXY" placeholder:"URL" help:"An HTTP proxy for every outgoing request."`
	AllowPrivate bool   `env:"KIOSQUE_ALLOW_PRIVATE" help:"Allow loopback and private addresses as targets."`

	Spacing        time.Duration `env:"KIOSQUE_SPACING" default:"${spacing}" help:"Time between two requests to a site."`
	Timeout        time.Duration `env:"KIOSQUE_TIMEOUT" default:"${timeout}" help:"Time allowed for one request."`
	PagesPerDay    int           `env:"KIOSQUE_PAGES_PER_DAY" default:"${pages_per_day}" help:"Page requests to a site in any 24 hours."`
	FeedInterval   time.Duration `env:"KIOSQUE_FEED_INTERVAL" default:"${feed_interval}" help:"Time between two polls of a feed."`
	PolicyInterval time.Duration `env:"KIOSQUE_POLICY_INTERVAL" default:"${policy_interval}" help:"How long a copy of robots.txt or tdmrep.json is used."`
	FactsInterval  time.Duration `env:"KIOSQUE_FACTS_INTERVAL" default:"${facts_interval}" help:"Time between two visits of an outlet's own pages."`

	ReservationStops string `env:"KIOSQUE_RESERVATION_STOPS" default:"description" enum:"description,preview" help:"What a reservation of mining stops: description or preview."`
	Conduct          string `env:"KIOSQUE_CONDUCT" default:"press" enum:"press,strict" help:"The set of promises: press or strict."`

	SigningKey     string       `env:"KIOSQUE_SIGNING_KEY" placeholder:"FILE" help:"A PEM file from keygen. Every request is then signed."`
	SignatureAgent botauth.Form `env:"KIOSQUE_SIGNATURE_AGENT" default:"string" enum:"string,dictionary" help:"The form of Signature-Agent: string or dictionary."`
	Addresses      []string     `env:"KIOSQUE_ADDRESSES" placeholder:"CIDR" help:"The addresses that the bot's requests come from, to publish."`

	ArticleRetention time.Duration `env:"KIOSQUE_ARTICLE_RETENTION" placeholder:"DURATION" help:"Delete articles older than this, such as 365d. By default they are kept."`
	MetricsListen    string        `env:"KIOSQUE_METRICS_LISTEN" placeholder:"ADDRESS" help:"Serve /metrics and the health checks there, and /metrics nowhere else."`
	Concurrency      int           `env:"KIOSQUE_CONCURRENCY" default:"${concurrency}" help:"Sites that one process visits at once."`
	LogFormat        string        `env:"KIOSQUE_LOG_FORMAT" default:"auto" enum:"auto,text,json" help:"text, json, or auto: text on a terminal."`
	LogLevel         slog.Level    `env:"KIOSQUE_LOG_LEVEL" default:"info" help:"debug, info, warn or error."`
}

// minRetention keeps a slip of the unit, such as 12m for a year, from deleting every article.
const minRetention = 7 * press.Day

func defaults() kong.Vars {
	conduct := press.DefaultConduct()
	short := func(d time.Duration) string { return strings.TrimSuffix(d.String(), "0m0s") }
	return kong.Vars{
		"version": "kiosque " + buildVersion(), "bot_name": conduct.BotName,
		"spacing": short(conduct.Spacing), "timeout": short(conduct.Timeout), "pages_per_day": strconv.Itoa(conduct.PagesPerDay),
		"feed_interval": short(conduct.FeedInterval), "policy_interval": short(conduct.PolicyInterval),
		"facts_interval": fmt.Sprintf("%dd", conduct.FactsInterval/press.Day), "concurrency": strconv.Itoa(worker.DefaultConcurrency),
	}
}

// Validate is called by kong once the command line is parsed.
func (c *cli) Validate() error {
	s := c.Settings
	for _, setting := range []struct {
		flag     string
		positive bool
	}{
		{"timeout", s.Timeout > 0}, {"pages-per-day", s.PagesPerDay > 0}, {"concurrency", s.Concurrency > 0},
		{"feed-interval", s.FeedInterval > 0}, {"policy-interval", s.PolicyInterval > 0}, {"facts-interval", s.FactsInterval > 0},
	} {
		if !setting.positive {
			return fmt.Errorf("--%s must be above zero", setting.flag)
		}
	}
	if s.Spacing < 0 || s.ArticleRetention < 0 {
		return errors.New("--spacing and --article-retention cannot be negative")
	}
	if s.ArticleRetention > 0 && s.ArticleRetention < minRetention {
		return fmt.Errorf("--article-retention of %s is under %d days, and would delete nearly every article: "+
			"m means minutes, a year is 365d, and 0 keeps articles for ever", s.ArticleRetention, minRetention/press.Day)
	}
	if _, err := s.addresses(); err != nil {
		return err
	}
	if _, err := s.trustedProxies(); err != nil {
		return err
	}
	var err error
	if c.sources, err = c.Sources.setup(); err != nil {
		return err
	}
	_, err = s.proxy()
	return err
}

func (s settings) addresses() ([]netip.Prefix, error) { return parseRanges("addresses", s.Addresses) }

func (s settings) trustedProxies() (traffic.Proxies, error) {
	return parseRanges("trusted-proxies", s.TrustedProxies)
}

func parseRanges(flag string, values []string) ([]netip.Prefix, error) {
	var prefixes []netip.Prefix
	for given := range strings.FieldsSeq(strings.Join(values, " ")) {
		prefix, err := netip.ParsePrefix(given)
		if single, singleErr := netip.ParseAddr(given); singleErr == nil {
			prefix, err = single.Prefix(single.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--%s: %q is neither an IP address nor a range such as 192.0.2.0/24", flag, given)
		}
		prefixes = append(prefixes, prefix.Masked())
	}
	return prefixes, nil
}

func (s settings) conduct() press.Conduct {
	return press.Conduct{
		BotName: s.BotName, Contact: strings.TrimSpace(s.Contact), Operator: s.Operator, PublicURL: s.PublicURL,
		Spacing: s.Spacing, Timeout: s.Timeout, PagesPerDay: s.PagesPerDay,
		FeedInterval: s.FeedInterval, PolicyInterval: s.PolicyInterval, FactsInterval: s.FactsInterval,
		StopsImages: s.ReservationStops == "preview", Strict: s.Conduct == "strict", ArticleRetention: s.ArticleRetention,
	}
}

// proxy returns nil if there is none.
func (s settings) proxy() (*url.URL, error) {
	if s.Proxy == "" {
		return nil, nil
	}
	address := s.Proxy
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" {
		// The value is not repeated, since it may hold a password.
		return nil, errors.New("--proxy must be an address such as http://proxy.example.org:3128")
	}
	return u, nil
}
