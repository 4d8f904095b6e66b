//! Build files, whose versions may stand in other files.

use agentsec_sdk::testing::add_file;

use super::{check, parse};

fn dependency(name: &str, rest: &str) -> String {
    format!("\n<dependency><groupId>wood</groupId><artifactId>{name}</artifactId>{rest}</dependency>")
}

fn pom(name: &str, parent: &str, body: &str) -> String {
    let parent =
        format!("<parent><groupId>shop</groupId><artifactId>{parent}</artifactId><version>1</version></parent>");
    format!("<project>{parent}<artifactId>{name}</artifactId>{body}</project>")
}

fn managing(dependencies: &str) -> String {
    format!("<dependencyManagement><dependencies>{dependencies}</dependencies></dependencyManagement>")
}

fn using(dependencies: &[String]) -> String {
    format!("<dependencies>{}</dependencies>", dependencies.concat())
}

#[test]
fn a_module_takes_versions_from_its_parents_and_their_boms() {
    let import = "<dependency><groupId>shop</groupId><artifactId>bom</artifactId><version>${project.version}</version>\
                  <scope>import</scope></dependency>";
    let lark = dependency("lark", "<version>${lark}</version>");
    let properties = "<properties><owl>1.2</owl><lark>2.0</lark></properties>";
    add_file("pom.xml", pom("root", "outside", &(managing(&(lark + import)) + properties)));
    add_file("far/base/pom.xml", pom("base", "root", ""));
    let listed =
        dependency("wren", "<version>${wren}</version>") + &dependency("lark", "<version>0.1</version>") + import;
    add_file("bom/pom.xml", pom("bom", "outside", &(managing(&listed) + "<properties><wren>3.0</wren></properties>")));

    let sibling = "<dependency><groupId>shop</groupId><artifactId>base</artifactId><version>1</version></dependency>";
    let used = using(&[
        dependency("owl", "<version>${owl}</version>"),
        dependency("lark", ""),
        dependency("wren", ""),
        dependency("jay", ""),
        sibling.to_owned(),
    ]);
    let text = pom("web", "base", &(used.clone() + "<properties><lark>2.5</lark><wren>9</wren></properties>"));
    check("web/pom.xml", &text, &["2 wood:owl 1.2", "3 wood:lark 2.5", "4 wood:wren 3.0", "5 wood:jay ?"]);
    let set_in = parse("web/pom.xml", &text).unwrap().packages.into_iter().map(|it| it.set_in.unwrap_or_default());
    assert_eq!(Vec::from_iter(set_in), ["pom.xml", "", "bom/pom.xml", ""]);

    let of_a_release = pom("web", "root", &used).replacen("<version>1<", "<version>0.9<", 1);
    check("web/pom.xml", &of_a_release, &["2 wood:owl ?", "3 wood:lark ?", "4 wood:wren ?", "5 wood:jay ?"]);
}

#[test]
fn an_inherited_dependency_is_listed_where_its_version_changes() {
    let used = using(&[dependency("owl", "<version>${owl}</version>"), dependency("lark", "<version>2</version>")]);
    add_file("pom.xml", pom("root", "root", &(used + "<properties><owl>1.2</owl></properties>")));
    check("web/pom.xml", &pom("web", "root", ""), &[]);
    check("web/pom.xml", &pom("web", "root", "<properties><owl>0.1</owl></properties>"), &["1 wood:owl 0.1"]);
}

#[test]
fn a_profile_may_change_the_version_of_any_dependency() {
    let profile = |body: &str| format!("<profiles><profile>{body}</profile></profiles>");
    let base = "<properties><owl>1.2</owl></properties>".to_owned();
    add_file("pom.xml", pom("root", "outside", &(base + &profile("<properties><owl>0.1</owl></properties>"))));
    let used = using(&[dependency("owl", "<version>${owl}</version>"), dependency("lark", "<version>2</version>")]);
    let text = pom("web", "root", &(used + &profile("<properties><owl>0.2</owl></properties>")));
    check("web/pom.xml", &text, &["2 wood:owl 1.2", "2 wood:owl 0.2", "2 wood:owl 0.1", "3 wood:lark 2"]);
}

#[test]
fn a_pom_may_use_the_entities_of_html_and_its_own() {
    let body = "<name>Caf&eacute; &amp; bar &copy;</name>".to_owned()
        + &using(&[dependency("owl", "<version>&owl;</version>")]);
    check(
        "pom.xml",
        &format!("<!DOCTYPE project [<!ENTITY owl '1.2'>]><project>{body}</project>"),
        &["2 wood:owl 1.2"],
    );
}

#[test]
fn a_gradle_catalogue() {
    let text = r#"[libraries]
owl = "wood:owl:1.2"
lark = { module = "wood:lark", version.ref = "lark" }
wren = { group = "wood", name = "wren", version = { strictly = "[3, 4[", prefer = "3.1" } }
jay = { module = "wood:jay" }
tern = "wood:tern:1.+"
kite = { module = "wood:kite", version = "5.0!!" }
odd = "odd"
[versions]
lark = "2.0"
[plugins]
rook = { id = "wood.rook", version = "1" }
"#;
    let pinned = ["2 wood:owl 1.2", "3 wood:lark 2.0", "4 wood:wren 3.1"];
    let others = ["5 wood:jay ?", "6 wood:tern ?", "7 wood:kite 5.0", "8 unread"];
    check("gradle/libs.versions.toml", text, &[&pinned[..], &others].concat());
}

#[test]
fn nuget_locks() {
    let text = r#"{"version": 2, "dependencies": {"net8.0": {
"Owl": {"type": "Direct", "requested": "[1.2.0, )", "resolved": "1.2.3"},
"own": {"type": "Project"}}, "net48": {
"Lark": {"type": "CentralTransitive", "resolved": "2.0.0"}}}}"#;
    check("packages.lock.json", text, &["2 Owl 1.2.3", "4 Lark 2.0.0"]);
    check(
        "packages.config",
        "<packages>\n<package id='Owl' version='1.2' />\n<package /></packages>",
        &["2 Owl 1.2", "3 unread"],
    );
}

#[test]
fn an_msbuild_project_takes_versions_from_its_imports() {
    let central =
        "<Project><ItemGroup>\n<PackageVersion Include='Wren' Version='$(WrenVersion)' /></ItemGroup></Project>";
    add_file("Directory.Packages.props", central);
    add_file(
        "Directory.Build.props",
        r"<Project><Import Project='$(MSBuildThisFileDirectory)eng\Versions.props' /></Project>",
    );
    add_file(
        "eng/Versions.props",
        "<Project><Import Project='Versions.props' /><PropertyGroup><wrenversion>3.0</wrenversion></PropertyGroup></Project>",
    );
    add_file("src/web/packages.lock.json", r#"{"dependencies": {"net8.0": {"Rook": {"resolved": "7.0"}}}}"#);
    check("Directory.Packages.props", central, &["2 Wren 3.0"]);
    let project = "<Project><ItemGroup Condition='false'>
<PackageReference Include='Owl' Version='[1.2, 2)' />
<PackageReference Include='Lark'><Version>$(WrenVersion).1</Version></PackageReference>
<PackageReference Include='wren' /><PackageReference Update='Owl' PrivateAssets='all' />
<PackageReference Include='Wren' VersionOverride='2.9' />
<PackageReference Include='Jay' Version='4.*' /><PackageReference Include='Tern' />
<PackageReference Include='Rook' Version='7.0' /><PackageReference Include='Rook' Version='6.0' />
</ItemGroup></Project>";
    let expected = ["2 Owl 1.2", "3 Lark 3.0.1", "5 Wren 2.9", "6 Jay ?", "6 Tern ?", "7 Rook 6.0"];
    check("src/web/Web.csproj", project, &expected);
}

#[test]
fn an_msbuild_property_has_the_value_of_each_condition() {
    for (later, expected) in [
        ("<PropertyGroup><V>2.0</V></PropertyGroup>", &["1 Owl 2.0"][..]),
        ("<PropertyGroup Condition='a'><V>2.0</V></PropertyGroup>", &["1 Owl 1.0", "1 Owl 2.0"]),
        ("<PropertyGroup><V Condition='a'>2.0</V></PropertyGroup>", &["1 Owl 1.0", "1 Owl 2.0"]),
        (
            "<Choose><Otherwise><PropertyGroup><V>2.0</V></PropertyGroup></Otherwise></Choose>",
            &["1 Owl 1.0", "1 Owl 2.0"],
        ),
        (r#"<PropertyGroup><V Condition=" '$(V)' == '' ">2.0</V></PropertyGroup>"#, &["1 Owl 1.0"]),
    ] {
        let first = "<PropertyGroup><V>1.0</V></PropertyGroup><PackageReference Include='Owl' Version='$(V)' />";
        check("Web.csproj", &format!("<Project>{first}{later}</Project>"), expected);
    }
}

#[test]
fn any_file_that_msbuild_imports_may_list_packages() {
    let shared = "<Project><PackageReference Update='Owl' Version='1.2' /></Project>";
    check("eng/Packages.props", shared, &["1 Owl 1.2"]);
    check("mail.props", "host=example.com", &[]);
    add_file("eng/Shared.targets", shared);
    add_file("Directory.Build.targets", "<Project><Import Project='eng/Shared.targets' /></Project>");
    check("web/Web.csproj", "<Project><PackageReference Include='Owl' /></Project>", &[]);
}
