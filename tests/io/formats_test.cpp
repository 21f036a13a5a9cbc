#include "io/reading.hpp"

namespace coterie::io {
namespace {

TEST(Matrix, LabelledInAnyWayGivesItsPairs) {
  for (const char* file : {
           ",a,b,c\na,0,2,0\nb,2,0,3\nc,0,3,0\n",
           "Title\n\nname;a;b;c\nc;0;3;0\na;0;2;0\nb;2;0;3\n",
           "\"a\" \"b\" \"c\"\n\"a\" 0 2 0\n\"b\" 2 0 3\n\"c\" 0 3 0\n",
           "\ta\tb\tc\na\t-\t2\t\nb\t\tNA\t3\nc\n",
           ",a,b,c\na\nb,2\nc,0,3\n",
           "a,b,c\n0,2,0\n2,0,3\n0,3,0\n",
           "a 0 2 0\nb 2 0 3\nc 0 3 0\n",
       }) {
    EXPECT_EQ(read(file), "a|b=2 b|c=3") << file;
  }
  EXPECT_EQ(read(",7,9\n7,0,2\n9,2,0\n"), "7|9=2");
  EXPECT_EQ(read("0 2 0\n2 0 3\n0 3 0\n"), "1|2=2 2|3=3");
  EXPECT_EQ(read("0 2 0\n0 0 3\n0 0 0\n", {.format = CountsFormat::matrix}), "1|2=2 2|3=3");
}

TEST(Matrix, ASquareEdgeListIsNoMatrix) {
  EXPECT_EQ(read("1 2 3\n2 3 1\n3 1 2\n"), "1|2=3 1|3=2 2|3=1");
}

TEST(Matrix, DiagonalIsLeftOutAndCounted) {
  const CountsFile file = read_counts({.name = "file", .bytes = ",a,b\na,5,2\nb,2,4\n"});
  EXPECT_EQ(spell(file.counts), "a|b=2");
  EXPECT_EQ(file.notes, std::vector<std::string>{"Self-pairs left out: 2."});
}

TEST(Matrix, FaultsAreNamed) {
  EXPECT_TRUE(says(read(",a,b\na,0,2\nb,3,0\n"), {"line 3", "line 2", "--merge"}));
  EXPECT_TRUE(says(read(",a,b\na,0,NA\nb,3,0\n"), {"line 2", "column 3"}));
  EXPECT_TRUE(says(read(",a,b,c\na,0,2,1\nb,2,0,1\n"), {"3 columns", "2 rows"}));
  EXPECT_TRUE(says(read(",a,b,c\na,0,2,1\nb,2,0,x\nc,1,4,0\n"), {"line 3", "column 4"}));
  EXPECT_TRUE(says(read(",a,b,c\na,0,2,1\nb,2,0,4\nd,1,4,0\n"), {"line 4", "named alike"}));
  EXPECT_TRUE(says(read(",a,b,c\na,0,2,1\nb,2,0,4\nc,1,4,0\nTotal,3,6,5\n"), {"line 5"}));
}

TEST(MatrixMarket, ReadsEveryLayout) {
  const std::string banner = "%%MatrixMarket matrix ";
  for (const char* body : {
           "coordinate real symmetric\n% note\n3 3 2\n2 1 2.0\n3 2 3e0\n",
           "coordinate integer general\n%\n3 3 5\n2 1 2\n3 2 3\n1 2 2\n2 3 3\n1 3 0\n",
           "array real general\n3 3\n0\n2\n0\n2\n0\n3\n0\n3\n0\n",
           "array real symmetric\n3 3\n0\n2\n0\n0\n3\n0\n",
       }) {
    EXPECT_EQ(read(banner + body), "1|2=2 2|3=3") << body;
  }
  EXPECT_EQ(read(banner + "coordinate pattern symmetric\n3 3 1\n3 1\n"), "1|3");
  EXPECT_TRUE(says(read(banner + "coordinate real general\n3 3 2\n2 1 2\n"), {"1 of 2"}));
  EXPECT_TRUE(says(read(banner + "coordinate real general\n3 3 1\n4 1 2\n"), {"line 3", "1 to 3"}));
  EXPECT_TRUE(says(read(banner + "coordinate real general\n3 4 1\n2 1 2\n"), {"square"}));
  EXPECT_TRUE(says(read(banner + "coordinate complex general\n"), {"real"}));
}

TEST(Gml, ReadsLabelsAndWeightsAsItsProgramsDo) {
  EXPECT_EQ(
      read("Creator \"me\"\ngraph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]"),
      "1|2");
  const std::string nodes =
      "graph[\nnode [ id 0 label \"Zo&#235; [x]\" graphics [ x 1 ] ]\n# note\nnode [ id 1 label "
      "\"R&D\" ]\n";
  EXPECT_EQ(read(nodes + "edge [ id 7 source 0 target 1 value 2.5 ] ]"), "R&D|Zoë [x]=2.5");
  const std::string two = nodes + "edge [ source 0 target 1 calls 2 texts 3 ] ]";
  EXPECT_TRUE(says(read(two), {"calls", "texts", "--weight"}));
  EXPECT_EQ(read(two, {.weight = "texts"}), "R&D|Zoë [x]=3");
  EXPECT_TRUE(says(read(nodes + "edge [ source 0 target 9 ] ]"), {"line 5", "no node \"9\""}));
  EXPECT_TRUE(says(read(nodes + "edge [ source 0 target 1 ]"), {"ends inside"}));
  EXPECT_TRUE(says(read(nodes + "edge [ source 0 target 1 ] ]", {.order = 3}), {"holds pairs"}));
}

TEST(Gml, NodesThatShareALabelStayApart) {
  EXPECT_EQ(
      read(
          R"(graph [ node [ id 1 label "Li" ] node [ id 2 label "Li" ] edge [ source 1 target 2 ] ])"),
      "Li (1)|Li (2)");
}

TEST(GraphMl, FollowsKeysAndDefaults) {
  const std::string file = R"(<?xml version="1.0"?><graphml>
    <key id="key0" for="node" attr.name="name"/>
    <key id="key1" for="edge" attr.name="weight"><default>1</default></key>
    <graph><node id="n0"><data key="key0">A &amp; B</data></node><node id="n1"/><node id="n2"/>
    <edge source="n0" target="n1"><data key="key1"> 2 </data></edge>
    <edge source="n2" target="n1"/></graph></graphml>)";
  EXPECT_EQ(read(file), "A & B|n1=2 n1|n2=1");
  EXPECT_TRUE(says(read(file.substr(0, file.size() - 20)), {"line 6", "XML"}));
  EXPECT_TRUE(says(read("<?xml version=\"1.0\"?><gexf/>"), {"not GraphML"}));
}

TEST(Pajek, ReadsEverySection) {
  const std::string vertices = "% note\n*Network x\n*Vertices 3\n1 \"a a\" 0.1 0.2\n2 b\n";
  EXPECT_EQ(read(vertices + "*Edgeslist\n1 2 3\n"), "3|a a a a|b");
  EXPECT_EQ(read(vertices + "*Arcs\n1 2 2 c Red\n*edges\n2 3 c Blue\n"), "3|b=1 a a|b=2");
  EXPECT_EQ(read(vertices + "*Matrix\n0 2 0\n2 0 0\n0 0 0\n*Partition p\n*Vertices 3\n1\n1\n2\n"),
            "a a|b=2");
  EXPECT_TRUE(says(read(vertices + "*Edges\n1 4\n"), {"line 7", "1 to 3"}));
}

TEST(Sif, ALineMayHaveManyTargets) {
  EXPECT_EQ(read("a pp b c\nd\n", {}, "x.sif"), "a|b a|c");
  EXPECT_EQ(read("a 1\tbinds to\tb\n", {}, "x.SIF.gz"), "a 1|b");
}

TEST(PrefLib, CountsEachVotersTopAndSharesTies) {
  const std::string header =
      "# NUMBER ALTERNATIVES: 4\n# NUMBER VOTERS: 12\n# ALTERNATIVE NAME 1: a\n"
      "# ALTERNATIVE NAME 2: b\n# ALTERNATIVE NAME 3: c\n# ALTERNATIVE NAME 4: d: x\n";
  const std::string file = header + "3: 2,1,3\n2: {1, 2},4\n6: 4,{1,2,3}\n1: 3\n";
  EXPECT_EQ(read(file), "a|b=5 a|d: x=2 b|d: x=2 c|d: x=2");
  EXPECT_EQ(read(file, {.order = 3}), "a|b|c=3 a|b|d: x=4 a|c|d: x=2 b|c|d: x=2");
  EXPECT_TRUE(says(read(file, {.order = 5}), {"no voter ranks 5"}));
  EXPECT_TRUE(says(read(header + "3: 2,1\n"), {"12 voters", "there are 3"}));
  EXPECT_TRUE(says(read(header + "12: 2,2\n"), {"line 7", "twice"}));
}

TEST(Hif, GivesTheCountsOfItsEdges) {
  EXPECT_EQ(read(R"({"edges": [{"edge": "e", "attrs": {"weight": 2}}], "incidences": [
      {"edge": "e", "node": 1}, {"edge": 5, "node": 1}, {"edge": "e", "node": "x"},
      {"edge": 5, "node": "x"}, {"edge": 5, "node": "y"}]})"),
            "1|x=3 1|y=1 x|y=1");
}

TEST(Hif, RefusesWhatItsSchemaForbids) {
  EXPECT_TRUE(says(read("{}"), {"\"incidences\" is missing"}));
  EXPECT_TRUE(says(read(R"({"incidences": [{"edge": 1}]})"), {"\"node\" is missing"}));
  EXPECT_TRUE(says(read(R"({"incidences": [{"edge": 1, "node": 1.5}]})"), {"integer"}));
  EXPECT_TRUE(says(read(R"({"incidences": [], "extra": 1})"), {"no field \"extra\""}));
  EXPECT_TRUE(says(read(R"({"incidences": [], "network-type": "x"})"), {"network-type"}));
  EXPECT_TRUE(
      says(read(R"({"incidences": )" + std::string(2000, '[') + std::string(2000, ']') + "}"),
           {"too deep"}));
}

TEST(Formats, GraphmlFilesJoinedEndToEndAreRefused) {
  const std::string file = R"(<graphml><graph><edge source="a" target="b"/></graph></graphml>)";
  EXPECT_EQ(read(file), "a|b");
  EXPECT_TRUE(says(read(file + file), {"several graphs"}));
}

}  // namespace
}  // namespace coterie::io
