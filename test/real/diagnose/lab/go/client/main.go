// Fetches a URL with Go's default transport, as Rancher's agents do, and prints the status or the error.
package main

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"time"
)

func main() {
	http.DefaultTransport.(*http.Transport).DialContext = (&net.Dialer{Timeout: 2 * time.Second}).DialContext
	response, err := (&http.Client{Timeout: 6 * time.Second}).Get(os.Args[1])
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	fmt.Println(response.Status)
}
