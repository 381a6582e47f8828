package deploy

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/nginxgen/nginxgen/internal/host/disk"
)

// probeAll requires a status below 400 from each URL, within a few tries.
func probeAll(ctx context.Context, dir *disk.Dir, urls []string) error {
	const tries, pause = 3, 300 * time.Millisecond
	// Each try has its own connection, straight to the server, and is judged by its
	// first answer.
	client := &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       5 * time.Second,
	}
	for _, url := range urls {
		if err := dir.Step("probe"); err != nil {
			return err
		}
		err := probe(ctx, client, url)
		for try := 1; try < tries && err != nil && ctx.Err() == nil; try++ {
			time.Sleep(pause)
			err = probe(ctx, client, url)
		}
		if err != nil {
			return fmt.Errorf("the probe failed: %w", err)
		}
	}
	return nil
}

func probe(ctx context.Context, client *http.Client, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("%s answers %s", request.URL.Redacted(), response.Status)
	}
	return nil
}
