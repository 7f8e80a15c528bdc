package notice

import "testing"

func TestEveryStakeIsReadOrNone(t *testing.T) {
	const held, list = `<p>Le capital est détenu `, `<h2>Actionnariat</h2><ul><li>`
	checkNotices(t, phare, map[string]string{
		held + `à 65 % par les journalistes et à 35 % par la Société des amis.`:                    "journalistes=65|Société des amis=35",
		held + `par Anne Quéré et Marc Oriol à 50 % chacun.`:                                       "Anne Quéré=50|Marc Oriol=50",
		held + `par Anne Quéré et Marc Oriol (30 % chacun) et par Rivage (40 %).`:                  "Anne Quéré=30|Marc Oriol=30|Rivage=40",
		held + `à 55 % par ses fondateurs, Anne Quéré et Marc Oriol, et à 45 % par Rivage.`:        "Anne Quéré et Marc Oriol=55|Rivage=45",
		held + `à 30 % par Marc Oriol, président, et à 70 % par Rivage.`:                           "Marc Oriol=30|Rivage=70",
		held + `à 30 % par Brumes, filiale de Kerbrat, et à 70 % par Rivage.`:                      "Brumes=30|Rivage=70",
		held + `à 80 % par Rivage, elle-même détenue à 15 % par Kerbrat.`:                          "Rivage=80",
		held + `à hauteur de 51,5 % par Rivage, SAS au capital de 500 €, et de 48,5 % par Brumes.`: "Rivage=51.5|Brumes=48.5",
		held + `à 100 % par Oriol et Fils.`:                                                        "Oriol et Fils=100",
		held + `à plus de 90 % par Rivage.`:                                                        "Rivage=0",
		held + `par Anne Quéré, Luc Morvan et Marc Oriol.`:                                         "Anne Quéré=0|Luc Morvan=0|Marc Oriol=0",
		held + `par Marc Oriol, président (30 %), et Rivage (70 %).`:                               "Marc Oriol=30|Rivage=70",
		held + `à 60 % par Rivage, le solde par les salariés.`:                                     "Rivage=60",
		held + `à 30 % par Rivage, le solde par les salariés.`:                                     "",
		held + `à 30 % par Rivage. Les 70 % restants sont aux salariés.`:                           "",
		held + `à 70 % par ceux qui y travaillent et à 30 % par Rivage.`:                           "",
		held + `à 70 % par Anne Quéré et ses enfants, et à 30 % par Rivage.`:                       "",
		held + `par Rivage et Brumes, à hauteur respectivement de 60 % et 40 %.`:                   "",
		`<p>Actionnaires : Rivage, Brumes et Kerbrat (20 %)`:                                       "",
		`<p>Actionnaires : Brumes (20 %), Rivage, filiale de Kerbrat (80 %)`:                       "",
		`<p>Actionnaires : Rivage (60 %), Anne Quéré, Marc Oriol`:                                  "Rivage=60|Anne Quéré=0|Marc Oriol=0",
		`<p>Actionnaires : 60 % Rivage, 40 % Brumes`:                                               "Rivage=60|Brumes=40",
		`<p>Actionnaires détenant plus de 10 % du capital : Rivage, Brumes`:                        "Rivage=0|Brumes=0",
		`<p>Principal actionnaire : Rivage (34 %)`:                                                 "Rivage=34",
		list + `Rivage : 60 % du capital, 75 % des droits de vote<li>Brumes : 40 %`:                "Rivage=60|Brumes=40",
		list + `Rivage : 90 %<li>Autres : 10 %<li>Total : 100 %`:                                   "Rivage=90",
		list + `Rivage : 10 %<li>Autres : 90 %`:                                                    "",
		list + `un fonds de dotation : 70 %<li>Rivage : 30 %`:                                      "",
		list + `Les salariés : 70 %<li>Rivage : 30 %</ul><p>Un journal 100 % local.`:               "salariés=70|Rivage=30",
		held + `majoritairement par ses salariés et à 20 % par Rivage.`:                            "",
		held + `par ses salariés, et par Rivage (20 %).`:                                           "",
		`<p>Actionnaires : Brumes (plus de 50 %), Rivage (10 %)`:                                   "",
		`<p>Actionnaires : les salariés, Rivage`:                                                   "salariés=0|Rivage=0",
		`<p>Le capital est réparti entre Rivage (60 %) et Brumes (40 %).`:                          "Rivage=60|Brumes=40",
	})
}
