//! Flows through the structure of applications: each construct, in each language that has it.

use crate::support::check_project;
use crate::taint::RULE;

/// `files` has each file after a line `--- PATH`.
#[track_caller]
pub fn check(language: &str, files: &str) {
    check_project(language, RULE, &split(files));
}

pub fn split(files: &str) -> Vec<(&str, &str)> {
    files.split("--- ").skip(1).map(|file| file.split_once('\n').unwrap()).collect()
}

#[test]
fn python_reexports_and_projects() {
    check(
        "python",
        "
--- libs/core/pyproject.toml
--- libs/core/core/__init__.py
from .jobs import *
from .shell import launch as start
--- libs/core/core/jobs.py
def queue(a): sink(a)  # HIT
def idle(a): sink(a)
--- libs/core/core/shell.py
def launch(a): sink(a)  # HIT
--- web/views.py
import core
from core import start as go
def view():
    core.queue(source())
    go(source())
    core.idle('x')
",
    );
}

#[test]
fn python_hierarchies_and_mixins() {
    check(
        "python",
        "
--- base.py
class Base:
    def handle(self, a): self.hook(a)
    def hook(self, a): raise NotImplementedError
class Audit:
    def note(self, a): sink(a)  # HIT
--- kinds.py
from base import Audit, Base
class Used(Audit, Base):
    def hook(self, a):
        sink(a)  # HIT
        super().note(a)
class Other(Base):
    def hook(self, a): sink(a)
class Plugin:
    def load(self, a): ...
class One(Plugin):
    def load(self, a): sink(a)  # HIT
class Two(One):
    def load(self, a): sink(a)  # HIT
--- app.py
from kinds import Plugin, Used
def view(plugin: Plugin):
    Used().handle(source())
    plugin.load(source())
",
    );
}

#[test]
fn python_injection_properties_and_tables() {
    check(
        "python",
        "
--- parts.py
class Store:
    def save(self, a): sink(a)  # HIT
class Cache:
    def save(self, a): sink(a)
class Mail:
    def send(self, a): sink(a)  # HIT
class Box:
    @property
    def size(self): return self._size
    @size.setter
    def size(self, a): self._size = a
def one(a): sink(a)  # HIT
def mail(): return Mail()
--- app.py
from fastapi import Depends
import functools, threading
from parts import *
class Service:
    def __init__(self, store): self._store = store
    @property
    def store(self): return self._store
    def run(self, a): self.store.save(a)
TABLE = {'one': one}
def later(first, a): sink(a)  # HIT
def apart(a): sink(a)  # HIT
def view(kind, sender=Depends(mail)):
    Service(Store()).run(source())
    TABLE[kind](source())
    sender.send(source())
    functools.partial(later, 1)(source())
    threading.Thread(target=apart, args=(source(),)).start()
    box = Box()
    sink(box.size)
    box.size = source()
    sink(box.size)  # HIT
",
    );
}

#[test]
fn python_decorators_keep_their_functions_apart() {
    check(
        "python",
        "
--- wrap.py
import functools
def timed(label):
    def decorate(f):
        @functools.wraps(f)
        def wrapper(*args, **kwargs): return f(*args, **kwargs)
        return wrapper
    return decorate
def with_session(f):
    def wrapper(*args): return f('session', *args)
    return wrapper
def with_input(f):
    def wrapper(): return f(source())
    return wrapper
--- app.py
import cache
from wrap import *
@timed('a')
def used(a, b):
    sink(a)
    sink(b)  # HIT
@timed('b')
def unused(a, b): sink(b)
@with_session
def shifted(session, a):
    sink(session)
    sink(a)  # HIT
@with_input
def fed(a): sink(a)  # HIT
@timed('c')
def fetch(): return source()
class Job:
    @timed('d')
    @cache.memo
    def start(self, a):
        sink(self.name)
        sink(a)  # HIT
def view():
    used(1, b=source())
    shifted(source())
    Job().start(source())
    sink(fetch())  # HIT
",
    );
}

#[test]
fn python_objects_and_shared_state() {
    check(
        "python",
        "
--- state.py
last = None
options = {}
fixed = 'x'
--- app.py
import state
from state import options
def store():
    state.last = source()
    options['host'] = source()
def middleware(request): request.tenant = source()
def fill(into): into.name = source()
def spread(a, b=1, *, c=2):
    sink(a)
    sink(b)  # HIT
    sink(c)  # HIT
class Form:
    def read(self): self.text = source()
    def use(self):
        sink(self.text)  # HIT
        sink(self.title)
def view(request, thing):
    fill(thing)
    sink(thing.name)  # HIT
    sink(thing.other)
    spread(*[1, source()], **{'c': source()})
    first = {}
    second = first
    first['a'] = source()
    sink(second['a'])  # HIT
--- other.py
import state
def use(request):
    sink(state.last)  # HIT
    sink(state.options['host'])  # HIT
    sink(state.options['port'])
    sink(state.fixed)
    sink(request.tenant)  # HIT
    sink(request.method)
",
    );
}

#[test]
fn a_function_with_many_kinds_of_caller_keeps_their_fields_apart() {
    let callers: String = (0..30).map(|n| format!("def view{n}(): use({{'k{n}': source()}})\n")).collect();
    check(
        "python",
        &format!(
            "--- a.py\ndef use(job):\n  sink(job['k0'])  # HIT\n  sink(job['k29'])  # HIT\n  sink(job['other'])\n{callers}"
        ),
    );
}

#[test]
fn an_object_that_was_looked_up_gives_data_but_does_not_taint_its_services() {
    check(
        "python",
        "
--- a.py
class Engine:
    def folder(self): return self._folder
class Page:
    def title(self): return self._title
    def engine(self): return Engine()
    def save(self): sink(self.table)
def view():
    page: Page = database.find(source())
    sink(page.title())  # HIT
    sink(page.engine().folder())
    page.save()
",
    );
}

#[test]
fn depth_and_recursion_are_no_limit() {
    let down: String = (0..600).map(|n| format!("def down{n}(a): down{}(a)\n", n + 1)).collect();
    let up: String = (0..600).map(|n| format!("def up{n}(): return up{}()\n", n + 1)).collect();
    let ends = "def down600(a): sink(a)  # HIT\ndef up600(): return source()\n";
    let cycle = "def even(a): return odd(a) if c else 1\ndef odd(a): return even(a) if c else a\n";
    check("python", &format!("--- a.py\n{down}{up}{ends}{cycle}def view(): down0(even(up0()))\n"));
}

#[test]
fn javascript_barrels_aliases_and_workspaces() {
    check(
        "javascript",
        r##"
--- tsconfig.base.json
{ "compilerOptions": { /* Shared. */ "paths": { "@core/*": ["core/src/*"], }, } }
--- web/tsconfig.json
{ "extends": "../tsconfig.base" }
--- web/package.json
{ "imports": { "#log": "./log.ts" } }
--- web/log.ts
export default (a) => sink(a) // HIT
--- core/src/index.ts
export { default as first, second as renamed } from './one'
export * as group from './two'
--- core/src/one.ts
export default function (a) { sink(a) } // HIT
export function second(a) { sink(a) } // HIT
export function renamed(a) { sink(a) }
--- core/src/two.ts
export const third = (a) => sink(a) // HIT
--- kit/package.json
{ "name": "@shop/kit", "exports": { "./tools/*": { "import": "./dist/tools/*.js" } } }
--- kit/src/tools/saw.ts
export function cut(a) { sink(a) } // HIT
--- web/app.ts
import { first, renamed, group } from '@core/index'
import { cut } from '@shop/kit/tools/saw'
import log from '#log'
first(source()); renamed(source()); group.third(source()); cut(source()); log(source())
"##,
    );
}

#[test]
fn javascript_classes_interfaces_and_injection() {
    check(
        "javascript",
        "
--- parts.ts
export interface Store { save(a: string): void }
export class Disk implements Store { save(a: string) { sink(a) } } // HIT
export class Cloud implements Store { save(a: string) { sink(a) } } // HIT
export class Idle { save(a: string) { sink(a) } }
class Base { send(a) { sink(a) } } // HIT
export class Mail extends Timed(Base) {}
export class Box { get text() { return this.kept }; set text(a) { this.kept = a } }
--- old.js
function Old() {}
Old.prototype.run = function (a) { sink(a) } // HIT
module.exports = new Old()
--- app.ts
import { Store, Mail, Box } from './parts'
import old from './old'
export class App {
  constructor(private readonly store: Store) {}
  get mail() { return new Mail() }
  keep() { this.name = source() }
  view() {
    this.store.save(source()); this.mail.send(source()); old.run(source())
    sink(this.name) // HIT
    const box = new Box()
    box.text = source()
    sink(box.text) // HIT
  }
}
",
    );
}

#[test]
fn javascript_functions_as_values() {
    check(
        "javascript",
        "
--- app.js
const guarded = (f) => async (...args) => { try { return await f(...args) } catch { return null } }
const used = guarded((a) => sink(a)) // HIT
const unused = guarded((a) => sink(a))
function each(items, f) { for (const item of items) f(item) }
function named(a) { sink(a) } // HIT
function bound(first, a) { sink(a) } // HIT
function called(a) { sink(a) } // HIT
const tools = { open: { handler(a) { sink(a) } } } // HIT
async function view() {
  used(source())
  each([source()], (a) => sink(a)) // HIT
  each(['x'], (a) => sink(a))
  source().forEach(named)
  bound.bind(null, 1)(source())
  called.call(null, source())
  tools.open.handler(source())
  sink(await new Promise((resolve) => wait(() => resolve(source())))) // HIT
  const text = source()
  sink(retry(() => text)) // HIT
}
function retry(f) { return f() }
",
    );
}

#[test]
fn javascript_objects_and_shared_state() {
    check(
        "javascript",
        "
--- state.js
export const settings = {}
export function remember(a) { settings.host = a }
--- middleware.js
import { remember } from './state'
app.use((req, res, next) => { req.tenant = source(); req.row = lookUp(source()); remember(source()); next() })
--- app.js
import { settings } from './state'
function fill(into) { into.name = source() }
function take({ a, b }, ...rest) {
  sink(a)
  sink(b) // HIT
  sink(rest[0])
  sink(rest[1]) // HIT
}
app.get('/', (req) => {
  sink(req.tenant) // HIT
  sink(req.row)
  sink(settings.host) // HIT
  sink(settings.port)
  const job = { options: {} }
  const { options } = job
  fill(options)
  sink(job.options.name) // HIT
  take({ ...{ b: source() }, a: 1 }, 1, source())
})
",
    );
}

#[cfg(feature = "java")]
#[test]
fn java_hierarchies_injection_and_functions() {
    check(
        "java",
        "
--- a/Store.java
package a;
public interface Store { void save(String a); default void note(String a) { sink(a); } } // HIT
--- a/Disk.java
package a;
abstract class Half implements Store { public void save(String a) { write(a); } abstract void write(String a); }
class Disk extends Half {
  void write(String a) { sink(a); } // HIT
  void write(String a, int b) { sink(a); }
}
class Cloud implements Store { public void save(String a) { sink(a); } } // HIT
class Idle { public void save(String a) { sink(a); } }
--- c/Text.java
package c;
public class Text {
  public static String last;
  public static void show(String a) { sink(a); } // HIT
  public static void print(String a) { sink(a); } // HIT
  static void use() { sink(last); } // HIT
  public static void apply(java.util.function.Consumer<String> f, String a) { f.accept(a); }
}
--- b/Web.java
package b;
import a.*;
import c.Text;
import static c.Text.*;
class Web {
  @Autowired private List<Store> stores;
  private String kept;
  void keep() { kept = source(); }
  void fill(StringBuilder into) { into.append(source()); }
  void view(Object thing) {
    for (Store store : stores) { store.save(source()); }
    stores.forEach(store -> store.note(source()));
    show(source());
    c.Text.print(source());
    Text.last = source();
    Text.apply(a -> sink(a), source()); // HIT
    Text.apply(a -> sink(a), \"x\");
    sink(kept); // HIT
    StringBuilder text = new StringBuilder();
    fill(text);
    sink(text); // HIT
    if (source() instanceof String bound) { sink(bound); } // HIT
  }
}
",
    );
}

#[cfg(feature = "go")]
#[test]
fn go_interfaces_structs_and_functions() {
    check(
        "go",
        "
--- go.mod
module example.com/shop
--- store/kinds.go
package store
type Saver interface { Save(a string); Close() }
type disk struct{}
type cloud struct{ disk }
type idle struct{}
type Group struct{ Inner struct{ Saver Saver }; *Mail }
type Mail struct{ to string }
var All Group
var Last string
func Open() Saver { return pick() }
--- store/methods.go
package store
func (d *disk) Save(a string) { sink(a) } // HIT
func (d *disk) Close() {}
func (c cloud) Save(a string) { sink(a) } // HIT
func (i idle) Save(a string) { sink(a) }
func (m *Mail) Send(a string) { sink(a) } // HIT
func (m *Mail) Keep() { m.to = source() }
func (m *Mail) Use() { sink(m.to) } // HIT
func Fill(into *Mail) { into.to = source() }
func use() { sink(Last) } // HIT
--- main.go
package main
import \"example.com/shop/store\"
func wrap(f func(string)) func(string) { return func(a string) { f(a) } }
func used(a string) { sink(a) } // HIT
func unused(a string) { sink(a) }
func pair() (string, string) { return \"x\", source() }
func main() {
  store.Open().Save(source())
  store.All.Send(source())
  store.Last = source()
  wrap(used)(source())
  wrap(unused)(\"x\")
  var mail store.Mail
  store.Fill(&mail)
  sink(mail) // HIT
  a, b := pair()
  sink(a)
  sink(b) // HIT
}
",
    );
}

#[cfg(feature = "php")]
#[test]
fn php_namespaces_traits_and_injection() {
    check(
        "php",
        r"
--- src/Parts.php
<?php
namespace Shop\Parts;
interface Store { public function save($a); }
trait Notes { public function note($a) { sink($a); } } // HIT
class Disk implements Store { use Notes; public function save($a) { sink($a); } } // HIT
class Idle { public function save($a) { sink($a); } }
class Base { public static function show($a) { sink($a); } public function run($a) {} } // HIT
--- src/helpers.php
<?php
function shout($a) { sink($a); } // HIT
function fill(&$into) { $into = source(); }
function apply($f, $a) { $f($a); }
--- src/Web.php
<?php
namespace Shop;
use Shop\Parts\{Store, Disk as Drive};
class Web extends \Shop\Parts\Base {
  private $drive;
  public function __construct(private Store $store) { $this->drive = new Drive(); }
  public function keep() { $this->name = source(); }
  public function view() {
    $this->store->save(source());
    $this->drive->note(source());
    static::show(source());
    SHOUT(source());
    apply(function ($a) { sink($a); }, source()); // HIT
    sink($this->name); // HIT
    fill($text);
    sink($text); // HIT
  }
}
",
    );
}

#[cfg(feature = "ruby")]
#[test]
fn ruby_modules_mixins_and_blocks() {
    check(
        "ruby",
        "
--- lib/parts.rb
module Notes
  def note(a) = sink(a) # HIT
end
module Shop
  class Disk
    include Notes
    def initialize(name)
      @name = name
    end
    def open
      sink(@name) # HIT
    end
    def self.show(a, loud: false)
      sink(a)
      sink(loud) # HIT
    end
  end
end
class Idle
  def note(a) = sink(a)
end
--- lib/more.rb
class Base
  def run(a)
    sink(a) # HIT
  end
  def with(a)
    yield a
  end
  def text
    source()
  end
end
--- app/web.rb
class Web < Base
  def keep
    @kept = source()
  end
  def disk
    @disk ||= Shop::Disk.new('x')
  end
  def run(a)
    super(a)
  end
  def view
    disk.note(source())
    Shop::Disk.new(source()).open
    Shop::Disk.show('x', loud: source())
    run(source())
    with(source()) { |a| sink(a) } # HIT
    sink(@kept) # HIT
    sink(text) # HIT
  end
end
",
    );
}

#[cfg(feature = "csharp")]
#[test]
fn csharp_interfaces_partial_classes_and_properties() {
    check("csharp", "
--- Parts.cs
namespace Shop.Parts {
  public interface IStore { void Save(string a); }
  public class Disk : IStore { public void Save(string a) { sink(a); } } // HIT
  public class Idle { public void Save(string a) { sink(a); } }
  public static class Text {
    public static void Show(string a) { sink(a); } // HIT
    public static void Fill(out string into) { into = source(); }
    public static void Apply(Action<string> f, string a) { f(a); }
  }
  public class Order { public string Name { get; set; } public string Note { get; set; } }
  public class Box { string kept; public string Text { get { return kept; } set { kept = value; } } public string Same => kept; }
  public class Mail { public void Send(string a) { sink(a); } } // HIT
}
--- Web.Other.cs
namespace Shop;
public partial class Web {
  void Log(string a) { sink(a); } // HIT
  void Keep() { kept = source(); }
}
--- Web.cs
using Shop.Parts;
namespace Shop;
public partial class Web {
  private readonly IStore _store;
  private string kept;
  Mail Post => new Mail();
  public Web(IStore store) { _store = store; }
  void View() {
    _store.Save(source());
    Text.Show(source());
    Log(source());
    Post.Send(source());
    Text.Fill(out var text);
    sink(text); // HIT
    Text.Apply(a => sink(a), source()); // HIT
    var order = new Order { Name = source() };
    sink(order.Name); // HIT
    sink(order.Note);
    var box = new Box();
    sink(box.Text);
    box.Text = source();
    sink(box.Text); // HIT
    sink(box.Same); // HIT
    sink(kept); // HIT
  }
}
");
}
