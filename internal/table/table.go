// Package table prints rows for people and for spreadsheets. Whatever is in a cell stays text.
package table

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

// Aligned prints columns under their names.
func Aligned(out io.Writer, header []string, rows [][]string) error {
	var padded strings.Builder
	aligned := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	for _, row := range append([][]string{header}, rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = Printable(cell)
		}
		// A row keeps its empty cells, since a shorter one would start the columns afresh.
		fmt.Fprintln(aligned, strings.Join(cells, "\t"))
	}
	if err := aligned.Flush(); err != nil {
		return err
	}
	for line := range strings.Lines(padded.String()) {
		if _, err := fmt.Fprintln(out, strings.TrimRight(line, " \n")); err != nil {
			return err
		}
	}
	return nil
}

// Printable escapes what would move a terminal's cursor, or reorder its text.
func Printable(text string) string {
	var printable strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			printable.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			printable.WriteRune(r)
		}
	}
	return printable.String()
}

var (
	// A spreadsheet may trim spaces and controls first, and takes the full-width signs too.
	formula = regexp.MustCompile(`^([\t\r\n]|[\p{Cc}\p{Z}\x{FEFF}]*[-=+@－＝＋＠])`)
	number  = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
)

// CSV puts an apostrophe before each cell that a spreadsheet would take for a formula.
func CSV(out io.Writer, header []string, rows [][]string) error {
	writer := csv.NewWriter(out)
	for _, row := range append([][]string{header}, rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = cell; formula.MatchString(cell) && !number.MatchString(cell) {
				cells[i] = "'" + cell
			}
		}
		if err := writer.Write(cells); err != nil {
			return err
		}
	}
	writer.Flush()
	return writer.Error()
}
