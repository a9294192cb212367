package queue

import (
	"context"
	"slices"

	"reviewbot/internal/github/pace"
)

// rescueUntilDone puts back the jobs of servers that died. River does so too, but
// only after the job time-out, which must allow for the largest review.
func (q *Queue) rescueUntilDone(ctx context.Context) {
	var suspects []int64
	for pace.Sleep(ctx, q.options.Lease/8) == nil {
		var err error
		if suspects, err = q.rescue(ctx, suspects); err != nil && ctx.Err() == nil {
			q.options.Log.Error("cannot look for abandoned jobs", "error", err)
		}
	}
}

// rescue returns the jobs that look abandoned, and puts back those that did so last
// time too. A job that has just ended looks the same until River has recorded that.
func (q *Queue) rescue(ctx context.Context, suspects []int64) ([]int64, error) {
	abandoned := `state = 'running' AND attempt > 0 AND ` + q.clock.attemptedAt + ` < ` + q.clock.now + ` - $1
		AND id NOT IN (SELECT job FROM reviewbot_lease WHERE expires > ` + q.clock.now + `)`
	lease := q.options.Lease.Milliseconds()
	ids, err := q.selectIDs(ctx, "SELECT id FROM river_job WHERE "+abandoned, lease)
	for _, id := range ids {
		if err == nil && slices.Contains(suspects, id) {
			q.options.Log.Warn("resuming the job of a server that fell silent", "job", id)
			_, err = q.db.ExecContext(ctx, "UPDATE river_job SET state = 'available', attempt = attempt - 1 WHERE "+abandoned+" AND id = $2", lease, id)
		}
	}
	return ids, err
}

func (q *Queue) selectIDs(ctx context.Context, query string, args ...any) (ids []int64, err error) {
	rows, err := q.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, rows.Err()
}
