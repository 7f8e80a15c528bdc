package notice

import (
	"regexp"
	"slices"
	"strings"
)

var (
	registration = regexp.MustCompile(`\b(?:capital|r\.?c\.?s|sire[nt]|immatricul)`)
	companyField = regexp.MustCompile(`\b(?:capital|r\.?c\.?s|sire[nt]|immatricul|siege|raison sociale|denomination|forme juridique|adresse ?:|coordonnees)`)
)

// first returns the first value that read finds in lines.
func first(lines []line, read func(phrase) string) Fact {
	for _, l := range lines {
		if value := read(l.phrase); value != "" {
			return l.fact(value)
		}
	}
	return Fact{}
}

// soleTrader is the one legal form that is no legal person.
const soleTrader = "entrepreneur individuel"

// legalForms puts the more particular first: a SCOP is also a SAS or a SARL.
var legalForms = []struct {
	name    string
	inWords *regexp.Regexp
}{
	{"SCIC", regexp.MustCompile(`cooperative d'interet collectif`)},
	{"SCOP", regexp.MustCompile(`\bscop\b|cooperative (?:et participative|(?:ouvriere )?de production)`)},
	{"SASU", regexp.MustCompile(`actions? simplifiee?s?,? (?:unipersonnelle|a associee? unique|a actionnaire unique)|\bsas (?:unipersonnelle|a associee? unique)`)},
	{"EURL", regexp.MustCompile(`unipersonnelle a responsabilite`)},
	{"SAS", regexp.MustCompile(`(?:par|a|en) actions? simplifie`)},
	{"SARL", regexp.MustCompile(`societe a responsabilites? limitee?`)},
	{"SNC", regexp.MustCompile(`en nom collectif`)},
	{"SCA", regexp.MustCompile(`en commandite par actions`)},
	{"SCS", regexp.MustCompile(`en commandite simple`)},
	{"GIE", regexp.MustCompile(`groupement d'interet economique`)},
	{"SCI", regexp.MustCompile(`\bsci\b[^-]|societe civile immobiliere`)},
	{"SELARL", regexp.MustCompile(`exercice liberal a responsabilite`)},
	{"SA", regexp.MustCompile(`societe anonyme`)},
	{soleTrader, regexp.MustCompile(`\bentrepr(?:eneure?|eneuse|ise) individuel(?:le)?\b|\b(?:auto|micro)[- ]?entrepr(?:eneure?|eneuse|ise)\b`)},
	{"association", regexp.MustCompile(`^[ :]*(?:l'|une )?association\b|\bassociation\b.{0,40}(?:1901|1908|but non lucratif|declaree)|(?:statut|forme)[a-z ]*: association|(?:est une|: l') ?association\b`)},
}

var (
	acronym    = regexp.MustCompile(`\b` + formAcronym)
	foreignLaw = regexp.MustCompile(`de droit (?:suisse|belge|luxembourgeois|monegasque|etranger|marocain|tunisien|espagnol|italien)`)
)

func legalForm(p phrase) string {
	if p.has(foreignLaw) {
		return ""
	}
	var written []string
	for _, at := range acronym.FindAllStringIndex(p.key, -1) {
		// Capitals tell « SA » from the possessive.
		if word := p.upTo(at[1]).from(at[0]).String(); word == strings.ToUpper(word) || len(word) > len("sa.") {
			written = append(written, strings.ToUpper(strings.ReplaceAll(word, ".", "")))
		}
	}
	for _, form := range legalForms {
		if slices.Contains(written, form.name) || p.has(form.inWords) {
			return form.name
		}
	}
	return ""
}

var (
	capital = regexp.MustCompile(`\bcapital(?: social)?(?: fixe| variable)?(?: est| s'eleve a| d'un montant)?(?: de| of)? ?:? ?(E ?|eur )?(\d[\d .,']*)(millions? d'|[mk] ?)?(E|eur\b|euros?\b)?`)
	// An amount has groups of three digits, or none, and then its decimals.
	amounts = []*regexp.Regexp{
		regexp.MustCompile(`^(\d+)(?:[.,](\d{1,2}))?$`),
		regexp.MustCompile(`^(\d{1,3}(?:[ .']\d{3})+)(?:, ?(\d+)|\.(\d{1,2}))?$`),
		regexp.MustCompile(`^(\d{1,3}(?:,\d{3}){2,}|\d{1,3},000)(?:\.(\d{1,2}))?$`),
		regexp.MustCompile(`^(\d{1,3},\d{3})\.(\d{1,2})$`),
	}
)

// shareCapital returns an amount in euros as a plain decimal.
func shareCapital(p phrase) string {
	found := capital.FindStringSubmatch(p.key)
	if found == nil || found[1] == "" && found[4] == "" {
		return ""
	}
	for _, amount := range amounts {
		parts := amount.FindStringSubmatch(strings.TrimRight(found[2], " .,"))
		if parts == nil {
			continue
		}
		units, decimals := digits(parts[1]), strings.Join(parts[2:], "")
		if found[3] != "" {
			shift := map[byte]int{'k': 3, 'm': 6}[found[3][0]]
			decimals += strings.Repeat("0", shift)
			units, decimals = units+decimals[:shift], decimals[shift:]
		}
		units = strings.TrimLeft(units, "0")
		if units == "" || len(units) > 12 {
			return ""
		}
		return strings.TrimSuffix(units+"."+strings.TrimRight(decimals, "0"), ".")
	}
	return ""
}

func digits(s string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, s)
}

var (
	nineDigits     = regexp.MustCompile(`(?:\b|[abo])(\d{3}[ .-]?\d{3}[ .-]?\d{3})(?:[ .-]?\d{3} ?\d{2})?\b`)
	fourteenDigits = regexp.MustCompile(`\b\d{3} ?\d{3} ?\d{3} ?000 ?\d\d\b`)
	register       = regexp.MustCompile(`\b(?:no)?(?:r\.? ?c\.? ?s|sire[nt]|registre (?:du commerce|national des entreprises)|rne\b|immatricul|numero d'(?:identification|entreprise)|register of|trade and companies|trade register)`)
	lookAlike      = regexp.MustCompile(`(?:\bfr ?\w\w ?|\+\d* ?|\d[.,]?|(?:tva|cnil|rna|orias|tel|telephone|fax|capital)\b[^\d,;]{0,25})$`)
)

// siren returns nine digits that are given as a registration number and pass its checksum.
func siren(p phrase) string {
	if !p.has(register) {
		// Fourteen digits that pass both checksums are a SIRET, even with no label.
		if number := digits(fourteenDigits.FindString(p.key)); luhn(number) && luhn(number[:9]) {
			return number[:9]
		}
		return ""
	}
	for _, at := range nineDigits.FindAllStringSubmatchIndex(p.key, -1) {
		lead := p.upTo(at[2]).from(max(0, at[2]-40))
		if own, found := lead.after(register); found {
			lead = own
		}
		if number := digits(p.key[at[2]:at[3]]); luhn(number) && !lead.has(lookAlike) {
			return number
		}
	}
	return ""
}

func luhn(number string) bool {
	sum := 0
	for i := range len(number) {
		digit := int(number[len(number)-1-i] - '0')
		if i%2 == 1 {
			digit = digit*2%10 + digit/5
		}
		sum += digit
	}
	return sum > 0 && sum%10 == 0
}
