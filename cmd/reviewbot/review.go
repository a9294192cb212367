package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"reviewbot/ghclient"
	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/github/pace"
	"reviewbot/internal/github/publish"
	"reviewbot/internal/report"
	"reviewbot/internal/source"
)

// workTree is the value of a bare --git.
const workTree = "WORKTREE"

type reviewCommand struct {
	reviewOptions
	repo, git, diff, save string
	post, draft           bool

	// github is nil until a pull request is named.
	github *ghclient.Client
	// posted is printed after the reports.
	posted []posting
}

func newReviewCommand() *cobra.Command {
	var c reviewCommand
	cmd := &cobra.Command{
		Use:   "review [NUMBER | OWNER/REPO#N | URL | DIR | A..B]...",
		Short: "Review pull requests, this checkout or a patch",
		Long: `Review pull requests, saved pull requests, this checkout or a patch.

It prints the review and writes nothing, unless given --post, --save or --fix.
Without a target, it reviews the work tree against the project's main branch.`,
		Example: `  reviewbot review 71815                  a dry run on a pull request of llvm/llvm-project
  reviewbot review 71815 --post --draft   leave the review pending, for you to edit and submit
  reviewbot review 71815 --save pr/       keep it, and later: reviewbot review pr/
  reviewbot review                        your work, before there is a pull request
  reviewbot review --llvm-bin build/bin   also run your tests, and mutants of them, with your opt
  reviewbot review HEAD~3..HEAD
  git format-patch -1 --stdout | reviewbot review --diff -`,
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args) },
	}
	c.bind(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.repo, "repo", "llvm/llvm-project", "the `OWNER/REPO` that a bare number belongs to")
	flags.StringVar(&c.git, "git", "", "review this checkout: the work tree, or the commits `A..B`")
	flags.Lookup("git").NoOptDefVal = workTree
	flags.StringVar(&c.diff, "diff", "", "review a patch or a format-patch mail in `FILE`, or - for stdin")
	flags.StringVar(&c.save, "save", "", "save the change in `DIR`, to reproduce the review offline")
	flags.BoolVar(&c.post, "post", false, "post the review on the pull request")
	flags.BoolVar(&c.draft, "draft", false, "with --post: leave the review pending, for you to edit and submit")
	return cmd
}

// target is one thing to review.
type target struct {
	open func(context.Context) (*change.Change, error)
	// post may be called after open. It is nil for all but a pull request on GitHub.
	post func(context.Context, *report.Report, config.Caps) error
}

func (c *reviewCommand) run(args []string) error {
	if err := c.validate(); err != nil {
		return err
	}
	targets, err := c.targets(args)
	if err != nil {
		return err
	}
	if err := c.checkActions(targets); err != nil {
		return err
	}

	// One target's failure does not cost the others' reviews.
	var reports []*report.Report
	var status error
	for _, t := range targets {
		r, err := c.reviewTarget(t)
		if r != nil {
			reports = append(reports, r)
		}
		if err != nil {
			status = printError(c.cmd.ErrOrStderr(), err)
		}
		if errors.Is(err, errInterrupted) {
			break
		}
	}
	err = writeReports(c.cmd.OutOrStdout(), c.format, reports)
	for _, p := range c.posted {
		p.print(c.cmd.ErrOrStderr())
	}
	return cmp.Or(err, status, c.status(reports))
}

// checkActions finds what could not be done with a review, before any is made.
func (c *reviewCommand) checkActions(targets []target) error {
	switch {
	case c.draft && !c.post:
		return errors.New("--draft says how to post; give --post with it")
	case c.post && slices.ContainsFunc(targets, func(t target) bool { return t.post == nil }):
		return errors.New("--post needs a pull request on GitHub; give its number or URL")
	case len(targets) > 1 && (c.save != "" || c.fix):
		return errors.New("--save and --fix take one pull request at a time")
	case c.save != "":
		return source.CheckSaveDir(c.save)
	}
	return nil
}

// reviewTarget returns the report even if what follows it fails.
func (c *reviewCommand) reviewTarget(t target) (*report.Report, error) {
	ctx, cancel := context.WithCancel(c.cmd.Context())
	defer cancel()
	reviewed, err := t.open(ctx)
	if err != nil {
		return nil, err
	}
	r, settings, err := c.review(ctx, reviewed)
	if err != nil {
		return r, err
	}
	if c.save != "" {
		if err := source.Save(c.save, reviewed, r); err != nil {
			return r, fmt.Errorf("--save: %w", err)
		}
	}
	if c.post {
		if err := t.post(ctx, r, settings.Caps); err != nil {
			return r, fmt.Errorf("posting on %s: %w", reviewed.Name, err)
		}
	}
	if c.fix {
		checkout, _ := source.FindCheckout(".")
		return r, applyFixes(c.cmd.ErrOrStderr(), checkout, reviewed, r)
	}
	return r, nil
}

func (c *reviewCommand) targets(args []string) ([]target, error) {
	switch {
	case c.diff != "" && (c.git != "" || len(args) > 0):
		return nil, errors.New("--diff names what to review; give no other target with it")
	case c.diff != "":
		return []target{{open: c.openPatch}}, nil
	case c.git != "" || len(args) == 0:
		return c.gitTarget(args)
	}
	var targets []target
	for _, arg := range args {
		t, err := c.namedTarget(arg)
		if err != nil {
			return nil, err
		}
		targets = append(targets, t)
	}
	return targets, nil
}

func (c *reviewCommand) namedTarget(arg string) (target, error) {
	ref, refErr := ghclient.ParseRef(arg, c.repo)
	info, statErr := os.Stat(arg)
	switch {
	// A number is a pull request's even after `--save 71815`; the directory is ./71815.
	case refErr == nil && (statErr != nil || arg == strconv.Itoa(ref.Number)):
		if err := checkHost(arg, os.Getenv("GITHUB_API_URL")); err != nil {
			return target{}, err
		}
		return c.pullRequestTarget(ref)
	case errors.Is(refErr, ghclient.ErrNotARef) && statErr != nil && isRange(arg):
		return c.revisionsTarget(arg), nil
	case errors.Is(refErr, ghclient.ErrNotARef) && statErr != nil:
		return target{}, fmt.Errorf("%w, nor a directory; for a branch, use `reviewbot review --git BASE` or `reviewbot review BASE..HEAD`", refErr)
	case statErr != nil:
		return target{}, refErr
	case info.IsDir():
		return target{open: func(context.Context) (*change.Change, error) { return source.Saved(arg) }}, nil
	}
	return target{}, fmt.Errorf("%s is a file; use `reviewbot review --diff %[1]s` for a patch, or `reviewbot check %[1]s`", arg)
}

func (c *reviewCommand) pullRequestTarget(ref ghclient.Ref) (t target, err error) {
	if c.github == nil {
		if c.github, err = newGitHubClient(c.cmd.Context(), c.cmd.ErrOrStderr(), c.post); err != nil {
			return t, err
		}
	}
	var pr *ghclient.PullRequest
	t.open = func(ctx context.Context) (_ *change.Change, err error) {
		if pr, err = c.github.Read(ctx, ref); err != nil {
			return nil, err
		}
		return pr.Change, nil
	}
	t.post = func(ctx context.Context, r *report.Report, caps config.Caps) error {
		in := publish.Input{Report: r, Change: pr.Change, Head: pr.HeadSHA, Caps: caps}
		result, err := publish.Post(ctx, c.github.Discussion(ref), in, publish.Options{Draft: c.draft, Pace: pace.WriteGap})
		// A review can be up although a later edit failed.
		if err == nil || result.URL != "" {
			c.posted = append(c.posted, posting{ref, result})
		}
		return err
	}
	return t, nil
}

// gitTarget takes the range from --git=A..B or from --git A..B.
func (c *reviewCommand) gitTarget(args []string) ([]target, error) {
	if c.git != "" && c.git != workTree {
		args = append(args, c.git)
	}
	if len(args) > 1 {
		return nil, errors.New("--git takes one range, as in `--git main..HEAD`")
	}
	return []target{c.revisionsTarget(cmp.Or(args...))}, nil
}

func (c *reviewCommand) revisionsTarget(revisions string) target {
	return target{open: func(ctx context.Context) (*change.Change, error) { return source.Git(ctx, ".", revisions, c.repo) }}
}

// isRange tells A..B from a path through a parent directory.
func isRange(arg string) bool {
	return strings.Contains(arg, "..") && !slices.Contains(strings.Split(arg, "/"), "..")
}

func (c *reviewCommand) openPatch(context.Context) (*change.Change, error) {
	text, err := readText(c.cmd, c.diff)
	if err != nil {
		return nil, fmt.Errorf("--diff: %w", err)
	}
	name := c.diff
	if name == "-" {
		name = "standard input"
	}
	checkout, _ := source.FindCheckout(".")
	return source.Patch(name, text, checkout)
}
