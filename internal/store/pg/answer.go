package pg

import (
	"fmt"
	"reflect"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"
)

// answer is what a statement of a batch gave, as database/sql would give it.
type answer struct {
	touched int
	columns []string
	rows    [][]any
}

func (a *answer) read(rows pgx.Rows) (err error) {
	for rows.Next() {
		fields, types := rows.FieldDescriptions(), rows.Conn().TypeMap()
		a.columns = Column(fields, func(field pgconn.FieldDescription) string { return field.Name })
		row := make([]any, len(fields))
		for i, raw := range rows.RawValues() {
			kind, known := types.TypeForOID(fields[i].DataTypeOID)
			if !known {
				return fmt.Errorf("column %s has a type that a batch cannot read", fields[i].Name)
			}
			if row[i], err = kind.Codec.DecodeDatabaseSQLValue(types, kind.OID, fields[i].Format, raw); err != nil {
				return fmt.Errorf("read column %s: %w", fields[i].Name, err)
			}
		}
		a.rows = append(a.rows, row)
	}
	a.touched = int(rows.CommandTag().RowsAffected())
	return rows.Err()
}

// scanAnswer reads rows into the fields of a struct, or their one column into any other type.
func scanAnswer[T any](db *bun.DB, a answer) ([]T, error) {
	list := make([]T, len(a.rows))
	for i, row := range a.rows {
		for j, value := range row {
			if err := scanColumn(db, reflect.ValueOf(&list[i]).Elem(), a.columns[j], value); err != nil {
				return nil, fmt.Errorf("scan column %s: %w", a.columns[j], err)
			}
		}
	}
	return list, nil
}

func scanColumn(db *bun.DB, into reflect.Value, column string, value any) error {
	if into.Kind() != reflect.Struct {
		return schema.Scanner(into.Type())(into, value)
	}
	field := db.Table(into.Type()).LookupField(column)
	if field == nil {
		return fmt.Errorf("%s has no field for it", into.Type())
	}
	return field.ScanValue(into, value)
}
