// Reads a JSON list of server URLs and prints what net/url makes of each with its path emptied and replaced.
package main

import (
	"encoding/json"
	"net/url"
	"os"
)

func main() {
	var values []string
	if err := json.NewDecoder(os.Stdin).Decode(&values); err != nil {
		panic(err)
	}
	results := make([][2]string, len(values))
	for i, value := range values {
		parsed, err := url.Parse(value)
		if err != nil || value == "" {
			continue
		}
		parsed.Path = ""
		results[i][0] = parsed.String() + "/system-agent-install.sh"
		parsed.Path = "/v3/import/tok_c-1.yaml"
		results[i][1] = parsed.String()
	}
	if err := json.NewEncoder(os.Stdout).Encode(results); err != nil {
		panic(err)
	}
}
