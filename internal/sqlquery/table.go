package sqlquery

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"stategraph/internal/api"
)

// readTable leaves the rest of a result that is cut, since its connection is about to close.
func readTable(result *pgconn.ResultReader, types *pgtype.Map) (api.Table, error) {
	table, size := api.Table{Columns: []string{}, Rows: [][]json.RawMessage{}}, 0
	fields := result.FieldDescriptions()
	for _, field := range fields {
		table.Columns = append(table.Columns, field.Name)
	}
	for result.NextRow() {
		row := make([]json.RawMessage, len(fields))
		for i, text := range result.Values() {
			row[i] = toJSON(types, fields[i].DataTypeOID, text)
			size += len(row[i])
		}
		switch {
		case len(table.Rows) == maxRows:
			table.Cut = fmt.Sprintf("%d rows", maxRows)
		case size > maxAnswerBytes:
			table.Cut = fmt.Sprintf("%d MiB", maxAnswerBytes>>20)
		default:
			table.Rows = append(table.Rows, row)
			continue
		}
		return table, nil
	}
	_, err := result.Close()
	return table, err
}

// toJSON keeps PostgreSQL's own text for whatever JSON has no form of.
func toJSON(types *pgtype.Map, oid uint32, text []byte) json.RawMessage {
	var value any = string(text)
	switch oid {
	case pgtype.JSONOID, pgtype.JSONBOID, pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.Float4OID, pgtype.Float8OID, pgtype.NumericOID:
		if json.Valid(text) { // NaN is not
			value = json.RawMessage(text)
		}
	case pgtype.BoolOID:
		value = string(text) == "t"
	case pgtype.TimestamptzOID:
		if at := new(time.Time); types.Scan(oid, pgtype.TextFormatCode, text, at) == nil {
			value = at.UTC().Format(time.RFC3339Nano)
		}
	case pgtype.TextArrayOID:
		if list := new(pgtype.Array[*string]); types.Scan(oid, pgtype.TextFormatCode, text, list) == nil && len(list.Dims) <= 1 {
			value = append([]*string{}, list.Elements...)
		}
	}
	if text == nil {
		value = nil
	}
	encoded, _ := json.Marshal(value) // each of these encodes
	return encoded
}
