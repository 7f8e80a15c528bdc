package desk

import (
	"slices"
	"strconv"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

// maxOffered is how many stories, subjects or articles a form offers.
const maxOffered = 500

func listSubjects(v *visit) error {
	subjects, err := newsdb.Subjects(v.ctx, v.Store, newsdb.SubjectQuery{With: store.ArticleQuery{Search: v.query("q")}, Limit: pageSize + 1})
	if err != nil {
		return err
	}
	return show(v, "subjects", newsListOf(v, subjects))
}

func onSubject(handle func(*visit, news.SubjectStories) error) handler {
	return func(v *visit) error {
		subject, err := newsdb.Subject(v.ctx, v.Store, v.id())
		if err != nil {
			return err
		}
		return handle(v, subject)
	}
}

func renameSubject(v *visit, subject news.SubjectStories) error {
	chosen, err := newsdb.ChosenSubjectName(v.ctx, v.Store, subject.ID)
	if err != nil {
		return err
	}
	name := field{Name: "subject_name", Value: chosen}
	return v.change(form{Key: "rename", Subject: subject.Name, Back: subjectsPath, Fields: []field{name, reason}}, func(in input) error {
		return v.editor.RenameSubject(v.ctx, subject.ID, in.text(name.Name), in.reason())
	})
}

func splitSubject(v *visit, subject news.SubjectStories) error {
	locale := v.pages.Locale(v.r)
	stories, alone := field{Name: "stories", Type: "checkboxes"}, field{Name: "lone_articles", Type: "checkboxes"}
	for _, story := range subject.Stories {
		stories.Options = append(stories.Options, option{Value: strconv.FormatInt(story.ID, 10), Text: story.Title, Note: locale.DateTime(story.FirstAt.Time)})
	}
	articles, err := newsdb.ArticlesWithOwners(v.ctx, v.Store, store.ArticleQuery{Subject: subject.ID, Limit: maxOffered})
	if err != nil {
		return err
	}
	for _, article := range slices.Backward(articles) {
		if article.StoryID == nil {
			alone.Options = append(alone.Options, v.articleOption(article))
		}
	}
	fields := slices.DeleteFunc([]field{stories, alone}, func(f field) bool { return len(f.Options) == 0 })
	return v.change(form{Key: "part", Subject: subject.Name, Back: subjectsPath, Fields: append(fields, reason)}, func(in input) error {
		parts := editor.SubjectParts{Stories: in.ids(stories.Name), Articles: in.ids(alone.Name)}
		_, err := v.editor.SplitSubject(v.ctx, subject.ID, parts, in.reason())
		return err
	})
}

func mergeSubject(v *visit, subject news.SubjectStories) error {
	others, err := subjectsAround(v, subject.Reach)
	if err != nil {
		return err
	}
	into, offered := field{Name: "subject", Type: "select", Required: true}, map[int64]bool{subject.ID: true}
	for _, other := range others {
		if !offered[other.ID] {
			offered[other.ID], into.Options = true, append(into.Options, option{Value: strconv.FormatInt(other.ID, 10), Text: other.Name})
		}
	}
	return v.change(form{Key: "unite", Subject: subject.Name, Back: subjectsPath, Fields: []field{into, reason}}, func(in input) error {
		return v.editor.MergeSubjects(v.ctx, subject.ID, numberOrZero(in.Get(into.Name)), in.reason())
	})
}

// subjectsAround returns the listed subjects of the same days, then those of single stories. Some come twice.
func subjectsAround(v *visit, reach news.Reach) ([]news.SubjectRef, error) {
	listed, err := newsdb.Subjects(v.ctx, v.Store, newsdb.SubjectQuery{With: around(reach), Limit: maxOffered})
	if err != nil {
		return nil, err
	}
	var subjects []news.SubjectRef
	for _, subject := range listed {
		subjects = append(subjects, subject.SubjectRef)
	}
	stories, err := newsdb.Stories(v.ctx, v.Store, newsdb.StoryQuery{With: around(reach), Limit: maxOffered})
	for _, story := range stories {
		if story.Subject != nil {
			subjects = append(subjects, *story.Subject)
		}
	}
	return subjects, err
}
