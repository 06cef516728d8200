import type { NextConfig } from 'next'

const config: NextConfig = {
  poweredByHeader: false,
  // CI runs tsc, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Room for the largest version once it is escaped, so that the refusal is ours and names the limit.
  experimental: { serverActions: { bodySizeLimit: '4mb' }, globalNotFound: true },
}

export default config
