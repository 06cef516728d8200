export { plural } from '@/lib/core/words'
