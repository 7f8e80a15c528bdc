package api

import (
	"context"
	"net/http"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// OwnerPath names an owner in a path.
type OwnerPath struct {
	Slug string `path:"slug" example:"groupe-sablier"`
}

func (s *server) ownerRoutes() {
	route(s, read("list-owners", "/v1/owners", "Media", "List the outlets' owners, with what each holds"),
		func(ctx context.Context, in *Paging) (List[press.Owner], error) {
			owners, err := carddb.Owners(ctx, s.Store)
			if err != nil {
				return List[press.Owner]{}, err
			}
			return pagedInMemory(*in, owners, func(owner press.Owner) string { return owner.Slug })
		})
	get := read("get-owner", "/v1/owners/{slug}", "Media", "Get an owner, with its links and notes")
	get.Errors = []int{http.StatusNotFound}
	route(s, get, func(ctx context.Context, in *OwnerPath) (press.OwnerRecord, error) {
		return carddb.Owner(ctx, s.Store, in.Slug)
	})
}

type ownerLink struct {
	OutletPath
	Owner string `query:"owner" required:"true"`
	Owned string `query:"owned" doc:"By default, the outlet."`
	Because
}

type noteRemoval struct {
	OutletPath
	IDPath
	Because
}

type conflictSettlement struct {
	OwnerPath
	Body editor.Settlement
}

func (s *server) ownerEditRoutes() {
	const tag, owners = "Editing decisions and owners", "/v1/media/{slug}/owners"
	enter := forEditors("enter-owner", http.MethodPost, owners, tag, "Enter an owner by hand")
	enter.Description = "A link to a company shows on every card whose chain reaches that company."
	route(s, enter, func(ctx context.Context, in *outletBody[editor.NewStake]) (press.Card, error) {
		return s.cardAfter(ctx, in.Slug, editorOf(ctx).EnterOwner(ctx, in.Slug, in.Body))
	})
	withdraw := forEditors("withdraw-owner", http.MethodDelete, owners, tag, "Withdraw an owner")
	withdraw.Description = "Undoes an editor's stake on that link if there is one. Otherwise strikes out what a source says of it. " +
		"A link that is struck out already stays so."
	route(s, withdraw, func(ctx context.Context, in *ownerLink) (press.Card, error) {
		return s.cardAfter(ctx, in.Slug, editorOf(ctx).WithdrawOwner(ctx, in.Slug, in.Owner, in.Owned, in.Reason))
	})
	route(s, forEditors("restore-owner", http.MethodPost, owners+"/restore", tag, "Go back to what the sources say of a link"),
		func(ctx context.Context, in *ownerLink) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).RestoreOwner(ctx, in.Slug, in.Owner, in.Owned, in.Reason))
		})
	route(s, forEditors("add-ownership-note", http.MethodPost, owners+"/notes", tag, "Add a sourced note to a chain"),
		func(ctx context.Context, in *outletBody[editor.NewOwnershipNote]) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).AddOwnershipNote(ctx, in.Slug, in.Body))
		})
	route(s, forEditors("remove-ownership-note", http.MethodDelete, owners+"/notes/{id}", tag, "Remove a note from a chain"),
		func(ctx context.Context, in *noteRemoval) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).RemoveOwnershipNote(ctx, in.Slug, in.ID, in.Reason))
		})
	route(s, forEditors("list-owner-conflicts", http.MethodGet, "/v1/owner-conflicts", tag, "List the companies on which editors' links disagree"),
		func(ctx context.Context, _ *struct{}) (List[press.OwnerConflict], error) {
			entries, err := registerdb.EnteredStakes(ctx, s.Store)
			return List[press.OwnerConflict]{Items: ownership.Conflicts(entries)}, err
		})
	action(s, forEditors("settle-owner-conflict", http.MethodPut, "/v1/owner-conflicts/{slug}", tag, "Choose among links that disagree"),
		func(ctx context.Context, in *conflictSettlement) error {
			return editorOf(ctx).SettleOwners(ctx, in.Slug, in.Body)
		})
}
