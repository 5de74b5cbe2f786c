import type { Key } from "./key";
export * from "./a";
export * as b from "./b";
export { c as d, type E } from "./c";
export interface Store<T> extends Base<T> { size: number; get(key: Key): T }
type Options = { deep: ns.Depth };
export enum Mode { Read, Write = 2 }
@Injectable()
export abstract class Cache extends Base<Key> implements Store<Key> {
  constructor(private readonly pool: Pool, plain: number) { super(); }
  @Log()
  override async get(key: Key) { const { size } = await this.pool!.load<Key>(key); }
  abstract clear(): void;
}
namespace Inner { export function open(): void; }
