package ghclient

import "reviewbot/internal/rest"

// Do makes a call with this client's credentials, limits and errors. It is for
// use inside this module, as the type of its argument shows.
func (c *Client) Do(call rest.Call) error { return plain(call.Run(c.api)) }
