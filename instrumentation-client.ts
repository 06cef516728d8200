import { z } from 'zod'

// Otherwise zod tries eval as it builds its first schema, which the content security policy forbids.
z.config({ jitless: true })
