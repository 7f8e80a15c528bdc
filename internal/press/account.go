package press

// Account is an editor who can sign in, or will once a password is chosen.
type Account struct {
	ID           int64
	Name         string
	PasswordHash string
}

// Invitation is what a secret link opens.
type Invitation struct {
	// Account is zero for the link that creates the first editor.
	Account
	// SignsIn says that the link opens a session, where others ask for a new password.
	SignsIn bool
}
