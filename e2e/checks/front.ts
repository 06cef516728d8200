import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { delimiter, join } from 'node:path'
import { expect } from '@playwright/test'
import { ROOT } from '@/bin/root.mjs'
import { freePort } from '@/test/launcher'
import { unprivilegedUser } from '@/test/postgres-server'

type Stop = () => Promise<unknown>

/** One of the examples, with its placeholders filled. */
function fromExample(name: string, values: Record<string, string>): string {
  return Object.entries(values).reduce(
    (text, [placeholder, value]) => {
      expect(text).toContain(placeholder)
      return text.replaceAll(placeholder, value)
    },
    readFileSync(join(ROOT, 'examples', name), 'utf8'),
  )
}

async function serve([program, ...args]: string[], port: number): Promise<Stop> {
  // Debian keeps both programs off an ordinary user's path.
  const env = { ...process.env, PATH: [process.env.PATH, '/usr/sbin'].join(delimiter) }
  const child = spawn(program!, args, { ...unprivilegedUser(), env, stdio: ['ignore', 'ignore', 'inherit'] })
  await once(child, 'spawn')
  const ended = once(child, 'exit')
  await expect(async () => {
    const socket = connect(port, '127.0.0.1')
    await once(socket, 'connect').finally(() => socket.destroy())
  }).toPass({ timeout: 30_000 })
  return () => (child.kill(), ended)
}

/** PgBouncer before the server on that socket, for the role `presstime`. */
export async function startPooler(folder: string, socketFolder: string): Promise<{ url: string; stop: Stop }> {
  const [port, password] = [await freePort(), 'a-database-password']
  const [config, users] = [join(folder, 'pgbouncer.ini'), join(folder, 'userlist.txt')]
  writeFileSync(users, `"presstime" "${password}"\n`)
  const values = { 'host=127.0.0.1': `host=${socketFolder}`, 6432: String(port), '/etc/pgbouncer/userlist.txt': users }
  writeFileSync(config, fromExample('pgbouncer.ini', values))
  const stop = await serve(['pgbouncer', '--quiet', config], port)
  return { url: `postgresql://presstime:${password}@127.0.0.1:${port}/presstime`, stop }
}

/** nginx with a certificate of its own, before two instances. `served` gives the instance and the line of each request. */
export async function startProxy(
  folder: string,
  ports: number[],
): Promise<{ url: string; served: () => string[]; stop: Stop }> {
  const port = await freePort()
  const certify = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem'
  execFileSync('openssl', certify.split(' '), { ...unprivilegedUser(), cwd: folder, stdio: 'ignore' })
  const site = fromExample('nginx.conf', {
    ':3001;': `:${ports[0]};`,
    ':3002;': `:${ports[1]};`,
    'listen 443': `listen 127.0.0.1:${port}`,
    '/etc/ssl/presstime': folder,
  })
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`)
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; pid nginx.pid; error_log stderr; events {}
    http { log_format served '$upstream_addr $request'; access_log access.log served; ${scratch.join(' ')}\n${site} }`,
  )
  const stop = await serve(['nginx', '-e', 'stderr', '-p', folder, '-c', join(folder, 'nginx.conf')], port)
  const served = () => readFileSync(join(folder, 'access.log'), 'utf8').trim().split('\n')
  return { url: `https://localhost:${port}`, served, stop }
}
