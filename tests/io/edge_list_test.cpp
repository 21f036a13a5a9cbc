#include "io/reading.hpp"

namespace coterie::io {
namespace {

TEST(EdgeList, SavedInAnyWayGivesTheCleanCounts) {
  for (const char* file : {
           "a b 2\nb c 3\n",
           "c b 3\nb a 2",
           "a,b,2\r\nb,c,3\r\n",
           "a;b;2\rb;c;3\r",
           "a\tb\t2\nb\tc\t3\n",
           "a|b|2\nb|c|3\n",
           "  a   b \t 2 \nb c\t3\n",
           "a b\t2\nb c\t3\n",
           "a, b , 2\n\"b\", \"c\", \"3\"\n",
           "\xEF\xBB\xBFsource,target,weight\na,b,2\nb,c,3\n",
           "\n\na,b,2\n,,\n\nb,c,3,,\n",
           "Who met whom,,\n,,\nsource,target,weight\na,b,2\nb,c,3\n",
           "Counts, March 2020\nsource target weight\na b 2\nb c 3\n",
           "Who met whom\nperson friend times\na b 2\nb c 3\n",
           "a b 2 # note\nb c 3\n",
           "sep=;\na;b;2\nb;c;3\n",
           "% sym\n# note\n#terse\na b 2\n# a c 9\nb c 3\n",
           "# weight source target\n2 a b\n3 b c\n",
           "source,target,weight\na,b,2\nsource,target,weight\nb,c,3\n",
           "a b 2.0\nb c +3e0\na c 0\n",
       }) {
    EXPECT_EQ(read(file), "a|b=2 b|c=3") << file;
  }
}

TEST(EdgeList, FindsTheColumnsOfOtherPrograms) {
  for (const char* file : {
           "Source,Target,Type,Id,Label,Weight\na,b,Undirected,0,,2\nb,c,Undirected,1,,3\n",
           "#node1\tnode2\thomology\tcombined_score\na\tb\t0\t2\nb\tc\t0.5\t3\n",
           "WEIGHT;TARGET;SOURCE\n2;a;b\n3;b;c\n",
           ",source,target,weight\n0,a,b,2\n1,b,c,3\n",
           ",who,whom,times\n0,a,b,2\n1,b,c,3\n",
           ",0,1,2\n0,a,b,2\n1,b,c,3\n",
           "id,who,whom,n\n1,a,b,2\n2,b,c,3\n",
           "a b {\"weight\": 2}\nb c {\"weight\": 3}\n",
           "0,1,2\na,b,2\nb,c,3\n",
           "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 2\n\"2\" \"b\" \"c\" 3\n",
           "\"V1\" \"V2\" \"V3\"\n\"1\" \"a\" \"b\" 2\n\"2\" \"b\" \"c\" 3\n",
           "gene_a,gene_b,year,papers\na,b,1999,2\nb,c,2001,3\n",
           "source,target,tags,weight\na,b,x;y,2\nb,c,y;z,3\n",
           "a b {'weight': 2}\nb c {'color': 'red, dark', 'weight': np.int64(3)}\n",
           "a,b,{'weight': 2, 'x': 1}\nb,c,{'weight': 3}\n",
       }) {
    EXPECT_EQ(read(file), "a|b=2 b|c=3") << file;
  }
}

TEST(EdgeList, OptionsNameColumnsThatAreUnclear) {
  const std::string file = "day,who,whom,calls,texts\n7,a,b,2,5\n8,b,c,3,6\n";
  EXPECT_TRUE(says(read(file), {"--columns", "\"whom\""}));
  EXPECT_TRUE(says(read(file, {.columns = {"who", "whom"}}), {"--weight"}));
  EXPECT_EQ(read(file, {.columns = {"Who", "whom"}, .weight = "texts"}), "a|b=5 b|c=6");
  EXPECT_EQ(read(file, {.columns = {"2", "3"}, .weight = "none"}), "a|b b|c");
  EXPECT_TRUE(says(read(file, {.columns = {"who", "whose"}}), {"no column \"whose\""}));
  EXPECT_EQ(read("who whom\na b\n", {.header = true}), "a|b");
  EXPECT_EQ(read("from to\na b\n", {.header = false}), "a|b from|to");
}

TEST(EdgeList, DecimalMarksFollowTheColumn) {
  EXPECT_EQ(read("source,target,weight\na,b,\"1,33\"\n"), "a|b=1.33");
  EXPECT_EQ(read("a b 1,5\nb c 2,5\n"), "a|b=1.5 b|c=2.5");
  EXPECT_EQ(read("a;b;1,330\nb;c;0,5\n"), "a|b=1.33 b|c=0.5");
  EXPECT_EQ(read("a;b;1,330\nb;c;0.5\n"), "a|b=1330 b|c=0.5");
  EXPECT_EQ(read("a;b;1.330\nb;c;1.234,5\n"), "a|b=1330 b|c=1234.5");
  EXPECT_EQ(read("a b 1.330\n"), "a|b=1.33");
  EXPECT_TRUE(says(read("a;b;2\nb;c;1,330\n"), {"line 2", "1330 or 1.33", "--decimal"}));
  EXPECT_TRUE(says(read("a;b;2\nb;c;1.330\n"), {"line 2", "--decimal"}));
  EXPECT_EQ(read("a;b;1,330\n", {.decimal = '.'}), "a|b=1330");
  EXPECT_TRUE(says(read("a,b,2\nb,c,1,33\nc,d,1\n"), {"line 2", "4 fields"}));
}

TEST(EdgeList, KeepsMembersAsTyped) {
  EXPECT_EQ(read("C#,New York,1\nNA,007,2\nZoë,7,3\n"), "7|Zoë=3 007|NA=2 C#|New York=1");
  EXPECT_EQ(read("Node 1,Node 4\nNode 1,Node 10\n"), "Node 1|Node 4 Node 1|Node 10");
  EXPECT_EQ(read("\"Doe, J\" \"Roe, \"\"K\"\"\" 2\n"), "Doe, J|Roe, \"K\"=2");
  EXPECT_EQ(read("\"Al\" Y\tDoe, J\t2\n"), "\"Al\" Y|Doe, J=2");
  EXPECT_EQ(read("#a #b 2\n#b c 3\n"), "#a|#b=2 #b|c=3");
  EXPECT_EQ(read("sp|1 sp|2 2\n"), "sp|1|sp|2=2");
  EXPECT_EQ(read("n1 n2\nn3 n4\n"), "n1|n2 n3|n4");
  EXPECT_EQ(read("from to 2\nto be 3\n"), "be|to=3 from|to=2");
  EXPECT_TRUE(says(read("a b 2\n#b c 3\n"), {"line 2", "comment or a member"}));
}

TEST(EdgeList, NamesThatLookExactlyTheSameAreOneMember) {
  EXPECT_EQ(read("Zoe\u0308,a b,1\nZoë,c,2\nc,a\u00A0b\u200B,3\nZoë,Zoe\u0308,4\n"),
            "Zoë|a b=1 Zoë|c=2 a b|c=3");
  EXPECT_EQ(read("Zoe\u0308,a\u00A0b,1\n"), "Zoe\u0308|a\u00A0b=1");
  EXPECT_EQ(read("Mad,mad,1\n"), "Mad|mad=1");
}

TEST(EdgeList, NamesThatDifferOnlyInCaseArePointedOut) {
  const CountsFile file = read_counts({.name = "file", .bytes = "Ann b 1\nann b 2\n"});
  EXPECT_EQ(file.notes, std::vector<std::string>{R"("Ann" and "ann" are taken as two members.)"});
  for (const char* other : {"ZOË", "Ｚｏë"}) {
    const Source source{.name = "file", .bytes = fmt::format("Zoë b 1\n{} b 2\n", other)};
    EXPECT_EQ(read_counts(source).notes.size(), 1) << other;
  }
}

TEST(EdgeList, MirroredFileHoldsEachPairOnce) {
  EXPECT_EQ(read("a b 2\nb c 3\nb a 2\nc b 3\n"), "a|b=2 b|c=3");
}

TEST(EdgeList, OtherRepeatsNeedTheMergeOption) {
  for (const char* file :
       {"a b 2\nc d 1\nb a 3\n", "a b 2\nc d 1\na b 2\n", "a b 2\nc d 1\nb a 2\n"}) {
    EXPECT_TRUE(says(read(file), {"line 1", "line 3", "--merge"}));
  }
  EXPECT_EQ(read("a b 2\nb a 3\n", {.merge = Merge::sum}), "a|b=5");
  EXPECT_EQ(read("a b 2\nb a 3\n", {.merge = Merge::max}), "a|b=3");
  EXPECT_EQ(read("a b 2\nb a 3\n", {.merge = Merge::mean}), "a|b=2.5");
  EXPECT_EQ(read("a b\nb a\nb c\n", {.merge = Merge::sum}), "a|b=2 b|c=1");
}

TEST(EdgeList, BadRowsAreNamedByLine) {
  for (const char* row :
       {"b c", "b c NaN", "b c NA", "b c inf", "b c -1", "b c 2x", "b", "b c d 1", "\"b c 1"}) {
    EXPECT_TRUE(says(read(fmt::format("{}\na b 2\nc d 1\nd a 1\n", row)), {"line 1:"})) << row;
    EXPECT_TRUE(says(read(fmt::format("a b 2\n\n{}\nc d 1\nd a 1\n", row)), {"line 3:"})) << row;
  }
  EXPECT_TRUE(says(read("a b two\nb c 1\nc a 1\n"), {"line 1:"}));
  EXPECT_TRUE(says(read("a,b,1\n,c,1\n"), {"line 2", "empty"}));
  EXPECT_TRUE(says(read("a,b,1\nZo\xEB,c,1\n"), {"line 2", "UTF-8"}));
  EXPECT_TRUE(says(read(",a,2\n,b,1.5\n"), {"line 2", "member is missing"}));
  EXPECT_TRUE(says(read("target,weight\na,2\nb,3\n"), {"column is missing"}));
  EXPECT_TRUE(says(read("from,to\n1,2,5\n2,3,4\n"), {"line 2", "3 fields"}));
  EXPECT_TRUE(says(read("1,2.0,5\n2,3.0,4\n"), {"line 1", "7.0"}));
}

TEST(EdgeList, SelfPairsAreLeftOutAndCounted) {
  const CountsFile file = read_counts({.name = "file", .bytes = "z z 5\na b 2\nb b 1\n"});
  EXPECT_EQ(spell(file.counts), "a|b=2");
  EXPECT_EQ(file.counts.labels.size(), 2);
  EXPECT_EQ(file.notes, std::vector<std::string>{"Self-pairs left out: 2."});
}

TEST(EdgeList, WithoutWeightsEachEdgeMeansAtLeastOnce) {
  for (const char* file :
       {"a b\nb c\nb a\n", "a b {}\nb c {}\n", "from,to\na,b\nb,c\n", "person,friend\na,b\nb,c\n",
        "gene1 gene2\na b\nb c\n", "source,target,year\na,b,1999\nb,c,2001\n"}) {
    EXPECT_EQ(read(file), "a|b b|c") << file;
  }
  EXPECT_EQ(read("who,whom\n1,2\n2,3\n"), "1|2 2|3");
}

TEST(EdgeList, PairsThatLookLikeAHeaderAreNeverLost) {
  EXPECT_EQ(read("a b\nCDK1 CDK2\nc d\n"), "CDK1|CDK2 a|b c|d");
  EXPECT_EQ(read("a b\nc d\nfrom to\ne f\n"), "a|b c|d e|f from|to");
  std::string file = "CDK1 CDK2\n";
  for (int i = 0; i < 200; ++i) file += "a b\n";
  EXPECT_TRUE(says(read(file), {"line 1", "--header"}));
  EXPECT_EQ(read(file + "a CDK1\n"), "CDK1|CDK2 CDK1|a a|b");
}

TEST(EdgeList, SaysWhenThereIsNothingToRead) {
  EXPECT_TRUE(says(read(""), {"empty"}));
  EXPECT_TRUE(says(read("\xEF\xBB\xBF\r\n"), {"empty"}));
  EXPECT_TRUE(says(read("source,target,weight\n"), {"header, but no rows"}));
  EXPECT_TRUE(says(read("who,whom,count\n"), {"header, but no rows"}));
  EXPECT_TRUE(says(read("# nothing\n"), {"only comments"}));
}

TEST(EdgeList, RowsMayHoldLargerSubsets) {
  EXPECT_EQ(read("c b a 2\nb c d 3\n", {.order = 3}), "a|b|c=2 b|c|d=3");
  EXPECT_EQ(read("item1,item2,item3\nc,b,a\n", {.order = 3}), "a|b|c");
  EXPECT_TRUE(says(read("c b a 2\nb c d 3\n"), {"--order"}));
  EXPECT_TRUE(says(read("item1,item2,item3,n\nc,b,a,2\n"), {"--order 3"}));
  EXPECT_TRUE(says(read("c b a 2\na b c 2\n", {.order = 3}), {"--merge"}));
}

}  // namespace
}  // namespace coterie::io
