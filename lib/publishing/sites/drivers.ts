import type { SiteConfig } from '@/lib/platform/config/site-config'
import { cloudflareDriver } from './cloudflare-driver'
import { commandDriver } from './command-driver'
import type { Driver } from './driver'

/** A site keeps its driver, since Cloudflare's remembers a rate limit between calls. */
const drivers = new WeakMap<SiteConfig['build'], Driver>()

export function driverOf({ build }: SiteConfig): Driver {
  const driver = drivers.get(build) ?? (build.driver === 'command' ? commandDriver(build) : cloudflareDriver(build))
  drivers.set(build, driver)
  return driver
}
