package eventmatch_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate/store"
	"stategraph/internal/eventmatch"
	"stategraph/internal/pgtest"
)

func repeat(count int, format string) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, format, i)
	}
	return lines.String()
}

func TestOnlyCurrentInstancesMatch(t *testing.T) {
	db := pgtest.Pool(t)
	put(t, db, "acme/main", "aws_instance.web id=i-0000000a")
	put(t, db, "acme/main", "aws_instance.web id=i-0000000b")
	checkAll(t, db, []example{{"replaced", ec2Tags("i-0000000a"), ""}, {"its successor", ec2Tags("i-0000000b"), "aws_instance.web"}})
}

func TestASensitiveAccountHidesNoMatch(t *testing.T) {
	db := pgtest.Pool(t)
	put(t, db, "acme/main", atHome.Replace(`
aws_ssm_parameter.account id=account value!=@@
aws_sqs_queue.app id=https://sqs.eu-west-1.amazonaws.com/@@/app name=app arn=arn:aws:sqs:@:app
aws_lambda_function.app id=app arn=arn:aws:lambda:@:function:app
aws_lambda_permission.app id=allow function_name=arn:aws:lambda:@:function:app`))
	checkAll(t, db, []example{
		{"a queue", call("sqs:TagQueue", `{"queueUrl":"https://queue.amazonaws.com/@@/app"}`), "aws_sqs_queue.app"},
		{"a function", call("lambda:AddPermission", `{"functionName":"app"}`), "aws_lambda_function.app +aws_lambda_permission.app"},
	})
}

// Attributes come in any order, so one queue would be found by luck.
func TestANameIsFoundThoughOneOfItsSpellingsHoldsASecret(t *testing.T) {
	const queues = 200
	db := pgtest.Pool(t)
	put(t, db, "acme/main", atHome.Replace(
		repeat(queues, "aws_sqs_queue.q%[1]d id=https://sqs.eu-west-1.amazonaws.com/@@/q%[1]d name=q%[1]d arn=arn:aws:sqs:@:q%[1]d\n")+
			"aws_ssm_parameter.account id=account value!=@@"))
	for i := range queues {
		event := call("sqs:TagQueue", fmt.Sprintf(`{"queueUrl":"https://queue.amazonaws.com/@@/q%d"}`, i))
		if got, want := resolved(t, db, event), fmt.Sprintf("aws_sqs_queue.q%d", i); got != want {
			t.Fatalf("got %q, want %s", got, want)
		}
	}
}

func TestSubResourcesAreLeftOutFirst(t *testing.T) {
	db := pgtest.Pool(t)
	put(t, db, "acme/main", repeat(eventmatch.MaxMatches, "aws_iam_role_policy.p%[1]d id=ci:p%[1]d role=ci\n")+"aws_iam_role.ci id=ci")
	matches, err := eventmatch.Resolve(t.Context(), db, stored(t, call("iam:TagRole", `{"roleName":"ci"}`)))
	check(t, err)
	first := matches[0][0]
	want := eventmatch.Match{RootID: first.RootID, Root: "acme/main", Node: "aws_iam_role.ci", Address: "aws_iam_role.ci", Subject: "ci", Relation: eventmatch.Itself}
	if len(matches[0]) != eventmatch.MaxMatches || first != want {
		t.Errorf("got %d, from %+v", len(matches[0]), first)
	}
}

type counted struct {
	store.DB
	queries int
}

func (c *counted) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	c.queries++
	return c.DB.Query(ctx, sql, args...)
}

func TestAStormReadsFewRows(t *testing.T) {
	const subjects, rounds = 10, 50
	db := pgtest.Pool(t)
	put(t, db, "acme/main", repeat(3000, "aws_subnet.s%[1]d id=subnet-%08[1]x vpc_id=vpc-0000000a\n")+"aws_vpc.main id=vpc-0000000a")
	round := repeat(subjects, ec2Tags("subnet-%08x")+",") + ec2Tags("vpc-0000000a")
	events := stored(t, "["+strings.Repeat(round+",", rounds-1)+round+"]")
	// PostgreSQL plans a statement for its arguments at first, and later perhaps for any.
	for _, mode := range []string{"force_custom_plan", "force_generic_plan"} {
		check(t, pgx.BeginFunc(t.Context(), db, func(tx pgx.Tx) error {
			rowsRead := func() (rows int) {
				check(t, tx.QueryRow(t.Context(), `
					SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname ~ '^(objects|identifiers)'`).Scan(&rows))
				return rows
			}
			_, err := tx.Exec(t.Context(), `SELECT set_config('plan_cache_mode', $1, true)`, mode)
			check(t, err)
			before, asked := rowsRead(), &counted{DB: tx}
			matches, err := eventmatch.Resolve(t.Context(), asked, events)
			check(t, err)
			for i, found := range matches {
				if len(found) != 1 || found[0].Subject != events[i].Subjects[0].ID {
					t.Fatalf("event %d: got %+v", i, found)
				}
			}
			if read := rowsRead() - before; asked.queries > 2 || read == 0 || read > 5*subjects {
				t.Errorf("%s: %d queries read %d rows", mode, asked.queries, read)
			}
			return nil
		}))
	}
}

func TestKeysForEventsMakeNoEdges(t *testing.T) {
	db := pgtest.Pool(t)
	put(t, db, "acme/main", `
aws_security_group_rule.a id=a security_group_id=sg-0000000a
aws_security_group_rule.b id=b security_group_id=sg-0000000a
aws_sqs_queue.a id=https://queue.amazonaws.com/111111111111/jobs-0123abcd name=jobs-0123abcd
aws_instance.web id=i-0000000a user_data=jobs-0123abcd`)
	var edges int
	check(t, db.QueryRow(t.Context(), `SELECT count(*) FROM links`).Scan(&edges))
	if edges != 0 {
		t.Errorf("got %d edges", edges)
	}
}
