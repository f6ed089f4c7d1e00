# Bots from several machines play every match of the pool. Each machine leaves a report for each
# match in its alloc/data folder, for `sightline-soak --merge`. See docs/fleet.md.
variable "programs" {
  description = "The folder, on every node, that holds sightline-soak"
  default     = "/usr/bin"
}
variable "machines" { default = 2 }
variable "flags" {
  description = "For each machine's soak of each match"
  default     = "--bots 2 --duration 20s"
}

job "sightline-soak" {
  type = "batch"

  group "bots" {
    count = var.machines
    constraint { distinct_hosts = true }

    # A failed soak is a result, and must not be run again until it passes.
    restart { attempts = 0 }
    reschedule { attempts = 0 }

    task "soak" {
      driver = "raw_exec"
      config {
        command = "/bin/sh"
        args    = ["local/soak.sh"]
      }

      template {
        destination = "local/soak.sh"
        change_mode = "noop"
        data        = <<-END
          ids=
          {{ range nomadService "sightline-match" }}
          ${var.programs}/sightline-soak --connect {{ .Address }}:{{ .Port }} ${var.flags} --json \
            >"$NOMAD_ALLOC_DIR/data/{{ .Address }}-{{ .Port }}.json" &
          ids="$ids $!"
          {{ end }}
          status=0
          for id in $${ids:?no match is running}; do wait "$id" || status=1; done
          exit $status
        END
      }

      resources {
        cpu    = 500
        memory = 256
      }
    }
  }
}
