import { createRequire } from 'node:module'

// A build that outlived a killed launcher would hold Next.js's own lock against the next start.
process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'))
process.channel?.unref()

createRequire(import.meta.url)('next/dist/bin/next')
