// A stand-in for the endpoints of Rancher that need no token. Like Rancher, it refuses a
// browser's upgrade from another origin first, and asks for a token before it upgrades.
package main

import (
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
)

func main() {
	routes := http.NewServeMux()
	routes.HandleFunc("/ping", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "pong") })
	routes.HandleFunc("/healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "ok") })
	routes.HandleFunc("/cacerts", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, os.Args[2]) })
	routes.HandleFunc("/v3/connect", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "failed authentication", http.StatusUnauthorized)
	})

	log.Fatal(http.ListenAndServe(os.Args[1], http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-API-Cattle-Auth", "false")
		origin := r.Header.Get("Origin")
		isForeign := origin != "" && origin != "https://"+r.Host
		if strings.EqualFold(r.Header.Get("Connection"), "upgrade") && strings.Contains(r.UserAgent(), "Mozilla") && isForeign {
			http.Error(w, `{"message":"origin not allowed"}`, http.StatusForbidden)
			return
		}
		routes.ServeHTTP(w, r)
	})))
}
