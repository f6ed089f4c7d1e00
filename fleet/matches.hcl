# A pool of match servers, and the venue's page that lists them. See docs/fleet.md.
variable "programs" {
  description = "The folder, on every node, that holds sightline-server"
  default     = "/usr/bin"
}
variable "matches" {
  type    = number
  default = 4
  validation {
    condition     = var.matches <= 128
    error_message = "A venue lists at most 128 matches."
  }
}
variable "flags" {
  description = "More flags for each server. A change of them is a rolling upgrade"
  default     = "--bots 4"
}

job "sightline" {
  group "match" {
    count = var.matches
    spread { attribute = "${node.unique.id}" }

    network {
      port "game" {} # UDP for the game, and TCP for its page.
      port "http" {}
    }

    update {
      max_parallel      = 2
      min_healthy_time  = "3s"
      healthy_deadline  = "10m"
      progress_deadline = "20m"
    }

    restart {
      attempts = 5
      delay    = "1s"
      mode     = "delay"
    }

    service {
      provider = "nomad"
      name     = "sightline-match"
      port     = "game"
    }

    task "server" {
      driver       = "raw_exec"
      kill_timeout = "7m" # A whole round. The node's max_kill_timeout must allow it.

      service {
        provider = "nomad"
        name     = "sightline-metrics"
        port     = "http"
        tags     = ["game=${NOMAD_ADDR_game}"]
        check {
          type     = "http"
          path     = "/healthz"
          interval = "2s"
          timeout  = "2s"
          check_restart {
            limit = 2
            grace = "5s"
          }
        }
      }

      config {
        command = "/bin/sh"
        args    = ["local/serve.sh"]
      }

      template {
        destination = "local/serve.sh"
        data        = <<-END
          # Nomad's signal becomes `drain`. A server too stuck to answer that is killed.
          server=${var.programs}/sightline-server
          "$server" --name "Match $((NOMAD_ALLOC_INDEX + 1))" --bind "$NOMAD_IP_game" \
            --port "$NOMAD_PORT_game" --http "$NOMAD_ADDR_http" --control admin.sock \
            --bans ../alloc/bans.txt --events ../alloc/events.jsonl ${var.flags} </dev/null &
          id=$!
          trap 'timeout 3 "$server" --send admin.sock drain || kill -KILL $id; wait $id; exit' INT TERM
          wait $id
        END
      }

      resources {
        cpu    = 150
        memory = 64
      }
    }
  }

  group "venue" {
    network {
      port "venue" { static = 28715 }
    }

    service {
      provider = "nomad"
      name     = "sightline-venue"
      port     = "venue"
      check {
        type     = "http"
        path     = "/healthz"
        interval = "2s"
        timeout  = "2s"
      }
    }

    task "page" {
      driver = "raw_exec"
      config {
        command = "${var.programs}/sightline-server"
        args    = ["--venue", "local/matches.txt", "--bind", "${NOMAD_IP_venue}", "--port", "28715"]
      }

      template {
        destination = "local/matches.txt"
        change_mode = "noop" # The venue reads it every second.
        data        = <<-END
          {{ range nomadService "sightline-match" }}{{ .Address }}:{{ .Port }}
          {{ end }}
        END
        wait {
          min = "1s"
          max = "2s"
        }
      }

      resources {
        cpu    = 50
        memory = 32
      }
    }
  }
}
