//! Outlines of Python, Ruby and PHP.

use insta::assert_snapshot;

use super::shown;

#[test]
fn python() {
    let source = r#"import os.path, numpy as np
from ..models import (User, Group as G)
from . import *
if TYPE_CHECKING:
    from a import B
LIMIT = 3
first, _second = pair()
class Colour(enum.Enum):
    RED = 1
class View(base.View[T], metaclass=Meta):
    title: Optional[a.Text] = None
    def __init__(self, pool: Pool = DEFAULT, *rest):
        self.pool = connect(size=LIMIT)
        self.pool = None
    @app.route("/")
    @cached
    def _get(self):
        """Calls nothing()."""
        import json
        def inner(): return f"{self.pool.size()} plain()"
def test_get(): ...
"#;
    assert_snapshot!(shown("app/test_views.py", source), @r"
    6-6 constant LIMIT [exported]
    7-7 variable first [exported]
    7-7 variable _second [private]
    8-9 enum Colour < enum.Enum [exported]
    9-9 variant Colour/RED [exported]
    10-20 class View < base.View [exported]
    11-11 field View/title [exported]
    12-14 method View/__init__ [exported]
    13-13 field View/pool [exported]
    17-20 method View/_get [decorated private]
    20-20 function View/inner [local]
    21-21 function test_get [declaration exported test]
    1 import os.path []
    1 import numpy as np []
    2 import ..models take User []
    2 import ..models take Group as G []
    3 import . take * []
    5 import a take B [type-only]
    19 import json [local]
    4 in -: TYPE_CHECKING
    7 in -: pair()
    8 in Colour: enum <enum→Enum>
    10 in View: base base→View T Meta
    11 in title: <Optional> <a> <a→Text>
    12 in __init__: <Pool> DEFAULT
    13 in __init__: self connect() LIMIT
    14 in __init__: self self→pool
    15 in View: app app→route()
    16 in View: cached()
    20 in inner: self self→pool self.pool→size()
    ");
}

#[test]
fn ruby() {
    let source = r#"require "json"
require_relative "app/base"
module Shop
  class Admin::User < Base::Record
    include Comparable
    LIMIT = 3
    attr_reader :name, :age
    before_save :check
    def self.find(id, scope: nil)
      found = Store.new(id)
      log "plain #{found.size}"
      refresh
    end
    private
    def check; end
    public def name=(value); end
  end
end
it "finds users" do
  Shop::User.find(1)
end
"#;
    assert_snapshot!(shown("lib/app.rb", source), @r"
    3-18 module Shop [exported]
    4-17 class Shop.Admin/User < Base::Record, Comparable [exported]
    6-6 constant Shop.Admin.User/LIMIT [exported]
    7-7 field Shop.Admin.User/name [exported]
    7-7 field Shop.Admin.User/age [exported]
    9-13 method Shop.Admin.User/find [exported]
    15-15 method Shop.Admin.User/check [private]
    16-16 method Shop.Admin.User/name= [exported]
    19-21 function finds users [exported test]
    1 import json []
    2 import ./app/base []
    1 in -: require()
    2 in -: require_relative()
    4 in User: Admin Base <Base→Record>
    5 in User: include() Comparable
    7 in User: attr_reader()
    8 in User: before_save() check
    10 in find: Store() Store→new() id
    11 in find: log() found found→size()
    12 in find: refresh()
    14 in User: private()
    16 in User: public()
    19 in finds users: it()
    20 in finds users: Shop Shop→User Shop::User→find()
    ");
}

#[test]
fn php() {
    let source = r#"<?php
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
"#;
    assert_snapshot!(shown("src/Client.php", source), @r"
    2-2 module App\Http []
    6-6 enum App.Http/Verb [exported]
    6-6 variant App.Http.Verb/Get [exported]
    7-17 class App.Http/Client < Base, \Countable, Retries [exported]
    9-9 constant App.Http.Client/LIMIT [exported]
    10-10 field App.Http.Client/pool [private]
    11-11 method App.Http.Client/__construct [exported]
    11-11 field App.Http.Client/log [private]
    13-16 method App.Http.Client/send [decorated exported]
    18-18 function App.Http/boot [exported]
    3 import Psr\Log take Logger []
    3 import Psr\Log take Level as L []
    4 import App take retry []
    5 import ./boot.php []
    5 in App\Http: __DIR__
    7 in Client: <Base> <Countable>
    8 in Client: <Retries>
    10 in Client: <Pool>
    11 in log: <Logger>
    12 in send: Route()
    13 in send: <Request> <Reply>
    14 in send: $this→log $this->log→info() retry() self→LIMIT
    15 in send: Net→Reply() <Pool> Pool→open() self→pool strlen()
    ");
}
