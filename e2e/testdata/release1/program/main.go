// This program was written against the first release's exported API. Never edit it: it must keep building.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/google/go-github/v62/github"

	"reviewbot/ghclient"
	"reviewbot/irfix"
	"reviewbot/rules"
)

func main() {
	ctx := context.Background()
	client := must(ghclient.New(ghclient.Options{APIURL: os.Getenv("GITHUB_API_URL"), Token: os.Getenv("GITHUB_TOKEN"), MaxWait: time.Second}))
	ref := must(ghclient.ParseRef("1", "llvm/llvm-project"))
	pull := must(client.Read(ctx, ref))
	fmt.Println(pull.Ref, pull.Change.Name, pull.Author, pull.Draft, pull.Closed, pull.Commits, pull.Labels)
	for _, file := range pull.Change.Files {
		fmt.Println(file.Path, file.Status, len(must(file.Head())), must(file.Diff()).Added.Has(2))
	}

	settings := rules.DefaultConfig()
	if err := settings.Only([]string{"ternary-statement"}); err != nil {
		log.Fatal(err)
	}
	findings, skipped := rules.Run(pull.Change, pull.Change.Files, settings)
	for _, f := range findings {
		fmt.Println(f.Rule, f.Path, f.Line, f.EndLine, f.Severity == rules.Nit, f.Scope, f.Message != "", f.Suggestion != nil)
	}
	for _, skip := range skipped {
		fmt.Println(skip.Path, skip.Rule, skip.Reason)
	}
	for _, rule := range rules.All() {
		if rule.ID == "check-miscompile" {
			fmt.Println(rule.ID, rule.Group == rules.Checks, rule.Severity, rule.Summary, rule.Doc.Title != "", len(rules.For("a.cpp")) > 0)
		}
	}

	const module = `@llvm.global_ctors = appending addrspace(1) global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @f, ptr null }]
define internal void @f() {
  ret void
}
`
	result := must(irfix.Transform("amdgpu-lower-ctor-dtor", module, irfix.Options{}))
	fmt.Println(len(irfix.References()) >= 5, result.Warnings, result.Text)

	discussion := client.Discussion(ref)
	fmt.Println(must(discussion.Self(ctx)), must(discussion.Head(ctx)) == pull.HeadSHA, len(must(discussion.Reviews(ctx))), len(must(discussion.Comments(ctx))))
	err := client.Do(struct{ Run func(*github.Client) error }{func(api *github.Client) error {
		_, _, err := api.PullRequests.Get(ctx, ref.Owner, ref.Repo, 404)
		return err
	}})
	fmt.Println("absent:", errors.Is(err, ghclient.ErrNotFound), errors.As(err, new(*ghclient.RateLimitError)))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
