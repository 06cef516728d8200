import { bootstrap } from './bootstrap.mjs'

await bootstrap('../soak/run.ts', { devDependencies: true })
