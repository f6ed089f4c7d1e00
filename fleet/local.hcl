# For the agents of ./run fleet. By default Nomad probes cloud metadata and checks for updates.
disable_update_check = true
log_level            = "WARN"

consul {
  auto_advertise   = false
  server_auto_join = false
  client_auto_join = false
}

client {
  cpu_total_compute = 4000
  max_kill_timeout  = "7m"
  options = {
    "fingerprint.denylist" = "env_aws,env_gce,env_azure,env_digitalocean,consul,vault"
    "driver.allowlist"     = "raw_exec"
  }
}

plugin "raw_exec" {
  config { enabled = true }
}
