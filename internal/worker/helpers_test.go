package worker_test

const (
	slug       = "gazette"
	feedPath   = "/rss.xml"
	tdmrepPath = "/.well-known/tdmrep.json"
	feedImage  = "http://images.example/feed.jpg"
)

func pagePath(name string) string { return "/articles/" + name }
