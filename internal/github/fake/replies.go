package fake

import (
	"fmt"
	"net/http"
	"strconv"
)

const docsURL = "https://docs.github.com/rest"

func success(body any) reply { return reply{status: http.StatusOK, body: body} }

func failure(status int, message string) reply {
	return reply{status: status, body: object{"message": message, "documentation_url": docsURL}}
}

func notFound() reply { return failure(http.StatusNotFound, "Not Found") }

// unprocessable has the form that the review endpoints use: its errors are strings.
func unprocessable(cause string) reply {
	answer := failure(http.StatusUnprocessableEntity, "Unprocessable Entity")
	answer.body.(object)["errors"] = []string{cause}
	return answer
}

// paged answers with the page of items that the request asks for, and links to the next.
func paged[T any](r *request, items []T, view func(T) object) reply {
	query := r.URL.Query()
	size, page := 30, 1
	if n, err := strconv.Atoi(query.Get("per_page")); err == nil && n > 0 {
		size = min(n, 100)
	}
	if n, err := strconv.Atoi(query.Get("page")); err == nil && n > 0 {
		page = n
	}
	views := []object{}
	for _, item := range items[min((page-1)*size, len(items)):min(page*size, len(items))] {
		views = append(views, view(item))
	}
	answer := success(views)
	if page*size < len(items) {
		query.Set("page", strconv.Itoa(page+1))
		answer.header = http.Header{"Link": {fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, r.Host, r.URL.EscapedPath(), query.Encode())}}
	}
	return answer
}

// orNull turns a zero value into JSON's null.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
