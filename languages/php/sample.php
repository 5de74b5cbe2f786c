<?php
namespace App\Http;
use Psr\Log\{Logger, Level as L};
use function App\retry;
require_once __DIR__ . '/boot.php';
enum Verb { case Get; }
class Client extends Base implements \Countable {
    use Retries;
    const LIMIT = 3;
    private static ?Pool $pool = null;
    public function __construct(private Logger $log) {}
    #[Route('/')]
    protected function send(Request $request): Reply {
        $this->log->info(retry(times: self::LIMIT), "plain()");
        return new Net\Reply(Pool::open(), self::$pool, \strlen($request));
    }
}
function boot() {}
