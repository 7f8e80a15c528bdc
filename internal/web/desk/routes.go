package desk

import (
	"net/http"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/web/page"
)

type route struct {
	path    string
	methods []string
	handle  handler
}

func pageAt(path string, handle handler) route { return route{path, []string{http.MethodGet}, handle} }

func formAt(path string, handle handler) route {
	return route{path, []string{http.MethodGet, http.MethodPost}, handle}
}

// routes are for editors who are signed in.
func routes() []route {
	const outlet, site = outletsPath + "/{slug}", publishersPath + "/sites/{domain}"
	return []route{
		pageAt(homePath, attention),
		pageAt(homePath+"/{$}", func(v *visit) error { return v.redirect(homePath) }),
		formAt("/desk/notices/{id}/dismiss", dismissNotice),
		formAt("/desk/gaps/dismiss", dismissGaps),
		formAt("/desk/readings/{id}/accept", judgeReading("accept_reading", press.ReadingAccepted)),
		formAt("/desk/readings/{id}/reject", judgeReading("reject_reading", press.ReadingRejected)),
		pageAt("/desk/history", history),
		formAt("/desk/password", changePassword),
		formAt(signOutPath, signOut),

		pageAt(outletsPath, listOutlets),
		// No slug is a lone hyphen.
		formAt(outletsPath+"/-/explain", explain),
		formAt(addPath, addOutlet),
		formAt(confirmPath, confirmOutlet),
		formAt(importPath, importOutlets),
		pageAt(importPath+"/{id}", showImport),
		pageAt(catalogPath, showCatalog),
		formAt(catalogPath+"/add", addCatalog),
		pageAt("/desk/export/outlets.xlsx", exportWorkbook),
		pageAt("/desk/export/outlets.csv", exportCSV),
		pageAt("/desk/export/outlets.opml", exportOPML),

		pageAt(outlet, onCard(showOutlet)),
		formAt(outlet+"/edit", onCard(editOutlet)),
		formAt(outlet+"/options", onCard(setOptIns)),
		formAt(outlet+"/pause", onCard(pauseOutlet)),
		formAt(outlet+"/resume", onCard(resumeOutlet)),
		formAt(outlet+"/reservation", onCard(enterReservation)),
		formAt(outlet+"/merge", onCard(mergeOutlet)),
		formAt(outlet+"/remove", onCard(removeOutlet)),
		pageAt(outlet+"/registration", onCard(showRegistration)),
		formAt(outlet+"/registration/choose", onCard(chooseRegistration)),
		formAt(outlet+"/refresh", onCard(refreshOutlet)),
		pageAt(outlet+"/refreshes/{id}", onCard(showRefresh)),
		formAt(outlet+"/feeds", onCard(chooseFeeds)),
		formAt(outlet+"/feeds/{id}", onFeed(editFeed)),
		formAt(outlet+"/feeds/{id}/remove", onFeed(removeFeed)),
		pageAt(outlet+"/facts", onCard(showFacts)),
		formAt(outlet+"/readings/{id}/accept", judgeReading("accept_reading", press.ReadingAccepted)),
		formAt(outlet+"/readings/{id}/reject", judgeReading("reject_reading", press.ReadingRejected)),
		formAt(outlet+"/facts/{key}", onFact(correctFact)),
		formAt(outlet+"/facts/{key}/suppress", onFact(suppressFact)),
		formAt(outlet+"/facts/{key}/withdraw", onFact(withdrawFact)),
		pageAt(outlet+"/owners", onCard(showOwners)),
		formAt(outlet+"/owners/title", onCard(chooseTitle)),
		formAt(outlet+"/owners/link", onCard(enterOwner)),
		formAt(outlet+"/owners/unlink", onCard(withdrawOwner)),
		formAt(outlet+"/owners/note", onCard(addOwnershipNote)),
		formAt(outlet+"/owners/notes/{id}/remove", onCard(removeOwnershipNote)),
		formAt("/desk/owner-conflicts/{company}", settleOwners),
		pageAt(outlet+"/decisions", onCard(showDecisions)),
		formAt(outlet+"/decisions/new", onCard(enterDecision)),
		formAt(outlet+"/decisions/{id}", onCard(reviewDecision)),
		formAt(outlet+"/decisions/{id}/correct", onCard(correctDecision)),
		pageAt(decisionsPath, listDecisions),
		formAt(decisionsPath+"/review", reviewDecisions),
		formAt(decisionsPath+"/{id}/attach", attachDecision),
		formAt(decisionsPath+"/{id}/read", markDecisionRead),

		pageAt(storiesPath, listStories),
		formAt(storiesPath+"/{id}/split", onStory(splitStory)),
		formAt(storiesPath+"/{id}/merge", onStory(mergeStory)),
		formAt(storiesPath+"/{id}/edit", onStory(editStory)),
		pageAt(subjectsPath, listSubjects),
		formAt(subjectsPath+"/{id}/rename", onSubject(renameSubject)),
		formAt(subjectsPath+"/{id}/split", onSubject(splitSubject)),
		formAt(subjectsPath+"/{id}/merge", onSubject(mergeSubject)),
		pageAt(articlesPath, listArticles),
		formAt(articlesPath+"/{id}/hide", setArticleHidden("hide", true)),
		formAt(articlesPath+"/{id}/show", setArticleHidden("unhide", false)),

		pageAt(publishersPath, listPublishers),
		formAt(publishersPath+"/find", findSite),
		formAt(publishersPath+"/exclude", excludeSite),
		formAt(publishersPath+"/requests", recordRequest),
		formAt(publishersPath+"/requests/{id}", onRequest(answerRequest)),
		formAt(publishersPath+"/requests/{id}/correct", onRequest(correctRequest)),
		pageAt(site, onSite(showSite)),
		pageAt(site+"/export/log.txt", onSite(exportLog)),
		formAt(site+"/unexclude", onSite(unexcludeSite)),
		formAt(site+"/lift", onSite(liftRefusal)),
		formAt(site+"/limit", onSite(limitSite)),
		formAt(site+"/agreements", onSite(recordAgreement)),
		formAt(site+"/agreements/{id}/end", onSite(endAgreement)),
	}
}

func (d *desk) register(mux *http.ServeMux, pages *page.Set, routes []route) {
	for _, route := range routes {
		for _, method := range route.methods {
			mux.Handle(method+" "+route.path, d.serve(pages, route.handle))
		}
	}
}
